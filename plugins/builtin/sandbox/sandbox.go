// Package sandbox is the built-in plugin with the places where programs run: this
// computer as it is and, on Linux, bubblewrap.
package sandbox

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/environ"
	"tomo/plugins/builtin/internal/realpath"
)

// Init registers bubblewrap whether or not it is installed, so that a user who has
// chosen it is told what is missing.
func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	alive, unload := context.WithCancel(context.Background())
	var running sync.RWMutex // read-locked for each program
	// The host does not wait for a call that it has stopped, and may exit before the tree is ended.
	ctx.OnShutdown(func() {
		unload()
		running.Lock()
		defer running.Unlock()
	})
	for _, provider := range append(confined(ctx), pluginapi.SandboxProvider{Name: "local", Title: "This computer, unconfined", Exec: local}) {
		execute := provider.Exec
		provider.Exec = func(ctx context.Context, p pluginapi.Program, output io.Writer) (int, error) {
			running.RLock()
			defer running.RUnlock()
			if err := alive.Err(); err != nil {
				return 0, err
			}
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(alive, cancel)()
			return execute(ctx, p, output)
		}
		reg.SandboxProvider(provider)
	}
	return nil
}

func local(ctx context.Context, p pluginapi.Program, output io.Writer) (int, error) {
	p, err := complete(p)
	if err != nil {
		return 0, err
	}
	path, err := find(p)
	if err != nil {
		return 0, err
	}
	cmd := exec.Command(path, p.Args[1:]...)
	// A nil Env would hand down Tomo's own, secrets included.
	cmd.Args[0], cmd.Dir, cmd.Env = p.Args[0], p.Dir, append([]string{}, p.Env...)
	return run(ctx, cmd, p.Stdin, output)
}

// find looks for the program by its own PATH and folder, where os/exec uses Tomo's.
func find(p pluginapi.Program) (string, error) {
	name := p.Args[0]
	switch {
	case filepath.IsAbs(name):
		return exec.LookPath(name)
	case filepath.Base(name) != name:
		return exec.LookPath(filepath.Join(p.Dir, name))
	}
	if path := environ.Find(variable(p.Env, "PATH"), name); path != "" {
		return path, nil
	}
	return "", fmt.Errorf("there is no program %q on the PATH", name)
}

// variable returns the last value of a name, which is the one that counts.
func variable(env []string, name string) string {
	for _, pair := range slices.Backward(env) {
		if key, value, _ := strings.Cut(pair, "="); realpath.Fold(key) == realpath.Fold(name) {
			return value
		}
	}
	return ""
}
