//go:build unix

package mcp

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"tomo/plugins/builtin/internal/expect"
)

// gone counts a zombie, since nothing may reap orphans in a container.
func gone(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ")
}

func TestAServersWholeTreeEnds(t *testing.T) {
	for name, end := range map[string]func(*host){
		"on unload":                 func(h *host) { h.shutdown() },
		"when the plugin is killed": func(h *host) { h.kill() },
		"when it is switched off":   func(h *host) { h.run("disable box") },
		"when it dies":              func(h *host) { h.failure("mcp__box__die", `{}`) },
		"when another process removes it": func(h *host) {
			hostIn(h.TB, h.dir).run("remove box")
			h.open()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHost(t)
			j := h.addProgram("box", "stubborn")
			var parent, child int
			_, err := fmt.Sscan(h.call("mcp__box__spawn", `{}`), &parent, &child)
			h.must(err)
			h.await("the child runs", func() bool { return j.count("start") == 2 })
			began := time.Now()
			if end(h); time.Since(began) > 2*time.Second {
				t.Errorf("it took %v", time.Since(began))
			}
			h.await("both have ended", func() bool { return gone(parent) && gone(child) })
		})
	}
}

func TestAProgramIsFoundOnThePathOfTheUsersShell(t *testing.T) {
	shell, err := exec.LookPath("sh")
	h := newHost(t)
	h.must(err)
	home, bin := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("SHELL", shell)
	t.Setenv("PATH", t.TempDir())
	h.must(os.WriteFile(filepath.Join(home, ".profile"), []byte("echo Welcome; export PATH='"+bin+"' FROM_PROFILE=1\n"), 0o600))
	c, _ := h.program("plain")
	h.must(os.Symlink(c.Command, filepath.Join(bin, "runtime")))
	h.must(os.WriteFile(filepath.Join(bin, "launcher"), []byte("#!/bin/sh\nexec runtime \"$@\"\n"), 0o700))

	for name, command := range map[string]string{"bare": "launcher", "full": filepath.Join(bin, "launcher"), "absent": "npx"} {
		c.Command = command
		h.add(name, c)
	}
	expect.Lacks(t, h.call("mcp__bare__surroundings", `{}`), "FROM_PROFILE")
	h.assertEchoes("full")
	expect.Contains(t, h.problems(), "npx was not found; install Node.js")
}

func TestOnlyTheOwnerCanReadWhatIsKept(t *testing.T) {
	h := newHost(t)
	h.must(os.WriteFile(filepath.Join(h.dir, "servers.json"), nil, 0o644))
	h.addProgram("box", "plain")
	h.open()
	h.must(filepath.Walk(h.dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && path != h.dir && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}
