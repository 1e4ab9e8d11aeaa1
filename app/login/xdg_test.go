//go:build !windows && !darwin

package login

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func newItem(t *testing.T, command ...string) (item Item, entry string) {
	config := filepath.Join(t.TempDir(), "我的 config")
	t.Setenv("XDG_CONFIG_HOME", config)
	item = Item{ID: "app.example", Name: "Example", Command: command}
	if item.Enabled() {
		t.Fatal("it is on before it is set")
	}
	if err := item.Set(true); err != nil || !item.Enabled() {
		t.Fatalf("it is not on: %v", err)
	}
	return item, filepath.Join(config, "autostart", "app.example.desktop")
}

func TestDesktopRunsTheCommandAsItWasGiven(t *testing.T) {
	if _, err := exec.LookPath("gio"); err != nil {
		t.Skip("this needs gio, which make test installs")
	}
	program := filepath.Join(t.TempDir(), "我的 program")
	if err := os.WriteFile(program, []byte("#!/bin/sh\nprintf '<%s>' \"$@\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	words := []string{"--home", "/我的 家", `a\b "c" 'd'`, "$HOME `id` 100%f", "two\nlines\t;&"}
	_, entry := newItem(t, append([]string{program}, words...)...)
	launch := exec.Command("gio", "launch", entry)
	launch.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "LANG=C.UTF-8"}
	out, err := launch.Output()
	if want := "<" + strings.Join(words, "><") + ">"; err != nil || string(out) != want {
		t.Errorf("the program got %s (%v), want %s", out, err, want)
	}
}

func TestEntryIsOffOnceRemovedMovedOrDisabledByTheDesktop(t *testing.T) {
	item, entry := newItem(t, "/opt/example")
	if (Item{ID: item.ID, Command: []string{"/usr/bin/example"}}).Enabled() {
		t.Error("it is on for a program that has moved")
	}
	if err := os.WriteFile(entry, []byte(item.entry()+"Hidden=true\n"), 0o600); err != nil || item.Enabled() {
		t.Errorf("it is on although hidden (%v)", err)
	}
	for range 2 {
		if err := item.Set(false); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := os.Stat(entry); err == nil {
		t.Error("the entry is still there")
	}
}
