package web

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func TestOpenTakesWebURLsAndWorkspaceFoldersOnly(t *testing.T) {
	top, _ := filepath.EvalSymlinks(t.TempDir())
	at := func(name string) string { return filepath.Join(top, name) }
	if err := errors.Join(
		os.MkdirAll(at("work/-docs"), 0o700), os.MkdirAll(at("work/tomo/plugins"), 0o700), os.Mkdir(at("work2"), 0o700),
		os.WriteFile(at("work/run.sh"), nil, 0o700), os.Symlink(at("work2"), at("work/out")), os.Symlink(at("work"), at("alias")),
	); err != nil {
		t.Fatal(err)
	}
	ctx := pluginapi.WithTask(t.Context(), pluginapi.Task{Workspace: pluginapi.Workspace{Folders: []string{at("alias")}, Private: []string{at("work/tomo")}}})
	var launched target
	p := &plugin{launch: func(t target) error { launched = t; return nil }}

	for name, want := range map[string]target{
		"https://Example.com/a b#top": {"https://example.com/a%20b#top", false},
		"-docs":                       {at("work/-docs"), true},
		at("work"):                    {at("work"), true},
	} {
		review, _ := reviewOpen(ctx, openArgs{name})
		if _, err := p.open(ctx, openArgs{name}); err != nil || launched != want || review.Scope != want.name {
			t.Errorf("%q launched %v after %+v: %v", name, launched, review, err)
		}
	}
	launched = target{}
	for name, want := range map[string]string{
		"file://" + top: "only http and https", "mailto:a@example.com": "no folder", "example.com": "starts with http",
		"..": "outside", at("work2"): "outside", "out": "outside", "tomo/plugins": "outside", "run.sh": "is a file",
	} {
		_, err := reviewOpen(ctx, openArgs{name})
		expect.Contains(t, outcome("", err), want)
		expect.Contains(t, outcome(p.open(ctx, openArgs{name})), "FAILED", want)
	}
	if expect.Contains(t, outcome(p.open(t.Context(), openArgs{"."})), "no workspace"); launched != (target{}) {
		t.Errorf("launched %v", launched)
	}
}
