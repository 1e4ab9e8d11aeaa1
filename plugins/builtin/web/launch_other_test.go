//go:build !windows

package web

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"tomo/plugins/builtin/internal/expect"
)

func TestLaunchReportsHowTheOpenerEnded(t *testing.T) {
	dir, link := t.TempDir(), target{name: "https://example.com/?a=$(b)&c"}
	t.Setenv("PATH", dir)
	expect.Contains(t, outcome("", launch(link)), "FAILED", "not found")

	program := filepath.Join(dir, opener(runtime.GOOS, link)[0])
	if err := os.WriteFile(program, []byte("#!/bin/sh\nprintf %s \"$1\" > \"$0.got\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	err := launch(link)
	if got, _ := os.ReadFile(program + ".got"); err != nil || string(got) != link.name {
		t.Errorf("the opener got %q: %v", got, err)
	}
}

func TestOpenerDoesNotInheritTheModelsKey(t *testing.T) {
	dir, link := t.TempDir(), target{name: "https://example.com/"}
	t.Setenv("PATH", dir)
	t.Setenv("TOMO_API_KEY", "sk-secret")
	t.Setenv("BROWSER", "mine")
	program := filepath.Join(dir, opener(runtime.GOOS, link)[0])
	if err := os.WriteFile(program, []byte("#!/bin/sh\nprintf %s \"$TOMO_API_KEY$BROWSER\" > \"$0.got\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	err := launch(link)
	if got, _ := os.ReadFile(program + ".got"); err != nil || string(got) != "mine" {
		t.Errorf("the opener got %q: %v", got, err)
	}
}

func TestMacOSRevealsAFolderAndDoesNotRunIt(t *testing.T) {
	if got := opener("darwin", target{"/work/Tool.app", true}); !slices.Equal(got, []string{"open", "-R", "/work/Tool.app"}) {
		t.Errorf("the command is %q", got)
	}
}
