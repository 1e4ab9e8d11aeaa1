//go:build !windows

package mcp

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"strings"
	"time"

	"tomo/plugins/builtin/internal/environ"
	"tomo/plugins/builtin/internal/proctree"
	"tomo/plugins/builtin/internal/tail"
)

// wrapScript does nothing, since this system runs a script as it does any program.
func wrapScript(*exec.Cmd) {}

// shellPath returns the PATH that the user has in a terminal, or "".
func shellPath(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	// Version managers such as nvm set themselves up only in an interactive shell.
	cmd := exec.CommandContext(ctx, cmp.Or(os.Getenv("SHELL"), "/bin/sh"), "-i", "-l", "-c", "echo PATH-FOLLOWS; /usr/bin/printenv PATH")
	var output tail.Buffer
	cmd.Env, cmd.Stdout, cmd.WaitDelay = environ.Only(inherited), &output, askAfter
	shell, err := proctree.Start(cmd)
	if err != nil {
		return ""
	}
	if _ = shell.Wait(); ctx.Err() != nil { // otherwise what a profile leaves running is the user's
		shell.Kill()
	}
	_, path, _ := strings.Cut(output.Last(tail.Kept), "PATH-FOLLOWS\n")
	path, _, _ = strings.Cut(path, "\n")
	return path
}
