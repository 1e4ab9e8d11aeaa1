// Package rig runs the real program for tests and benchmarks, with a home, a
// display, a D-Bus and a model server of its own. Nothing in the program imports
// it.
package rig

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Build compiles a main package of this module into dir.
func Build(dir, pkg string, cgo bool, flags ...string) (string, error) {
	path, flag := filepath.Join(dir, filepath.Base(pkg)), "CGO_ENABLED=1"
	if !cgo {
		path, flag = path+"-terminal", "CGO_ENABLED=0"
	}
	cmd := exec.Command("go", slices.Concat([]string{"build", "-ldflags=-s -w", "-o", path}, flags, []string{pkg})...)
	cmd.Env = append(os.Environ(), flag)
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", pkg, err, out)
	}
	return path, nil
}

// Env is an environment that shares nothing with the user's but the PATH.
func Env(home string) []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "LANG=C.UTF-8", "TOMO_AUDIO=null", "FYNE_THEME=light"}
}

// A Process is a child that runs in the background.
type Process struct {
	cmd    *exec.Cmd
	output buffer
	done   chan struct{}
}

// Start starts a command, and keeps whatever output it has not redirected.
func Start(cmd *exec.Cmd) (*Process, error) {
	p := &Process{cmd: cmd, done: make(chan struct{})}
	if cmd.Stdout == nil {
		cmd.Stdout = &p.output
	}
	cmd.Stderr, cmd.WaitDelay = &p.output, time.Second
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // the exit code tells
		close(p.done)
	}()
	return p, nil
}

// PID is the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Output is what it has printed so far.
func (p *Process) Output() string { return p.output.String() }

// Signal sends it a signal, unless it has exited.
func (p *Process) Signal(s os.Signal) { _ = p.cmd.Process.Signal(s) }

// Wait returns the exit code. A process that does not exit in time is killed.
func (p *Process) Wait() int {
	select {
	case <-p.done:
	case <-time.After(Patience):
		p.Signal(syscall.SIGQUIT) // which leaves its stacks in the output
		time.Sleep(time.Second)
		p.Signal(os.Kill)
		<-p.done
	}
	return p.cmd.ProcessState.ExitCode()
}

// Stop asks the process to exit, and returns the exit code.
func (p *Process) Stop() int {
	p.Signal(syscall.SIGTERM)
	return p.Wait()
}

// Patience bounds every wait, generously enough for a busy machine.
const Patience = 30 * time.Second

// Until polls a condition, and reports whether it came true in time.
func Until(condition func() bool) bool {
	for deadline := time.Now().Add(Patience); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// firstLine waits for a server to announce its address.
func (p *Process) firstLine(prefix string) (line string, err error) {
	found := Until(func() bool {
		for text := range strings.Lines(p.Output()) {
			if strings.HasPrefix(text, prefix) && strings.HasSuffix(text, "\n") {
				line = strings.TrimSpace(text)
				return true
			}
		}
		return false
	})
	if !found {
		return "", fmt.Errorf("%s did not start: %s", p.cmd.Path, p.Output())
	}
	return line, nil
}

type buffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
