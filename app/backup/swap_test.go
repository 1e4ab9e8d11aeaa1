package backup

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"tomo/app/home"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSwapThatBreaksOffIsFinishedLater(t *testing.T) {
	h := Home{Dirs: home.Dirs{Config: t.TempDir(), Data: t.TempDir()}}
	note, file := filepath.Join(h.Data, "notes"), filepath.Join(t.TempDir(), "b.zip")
	write := func(text string) {
		must(t, os.WriteFile(h.Settings(), []byte("user_name: "+text), 0o600))
		must(t, os.WriteFile(note, []byte(text), 0o600))
	}
	write("saved")
	must(t, h.Write(t.Context(), file, "1", time.Now()))
	write("later")
	must(t, h.Stage(t.Context(), file))

	obstacle := filepath.Join(h.Data, "aside")
	must(t, os.WriteFile(obstacle, nil, 0o600))
	if h.Swap("aside") == nil {
		t.Fatal("the swap passed a file that is in its way")
	}
	must(t, os.Remove(obstacle))
	must(t, h.Finish())
	for path, want := range map[string]string{
		h.Settings(): "user_name: saved\n", filepath.Join(h.Config, "aside/settings.yaml"): "user_name: later",
		note: "saved", filepath.Join(h.Data, "aside/notes"): "later",
	} {
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("%s holds %q, %v", path, got, err)
		}
	}
}

func TestRestoresInOneSecondEachTakeEffect(t *testing.T) {
	h, now := Home{Dirs: home.Dirs{Config: t.TempDir(), Data: t.TempDir()}}, time.Now()
	note, file := filepath.Join(h.Data, "notes"), filepath.Join(t.TempDir(), "b.zip")
	must(t, os.WriteFile(note, []byte("saved"), 0o600))
	must(t, h.Write(t.Context(), file, "1", now))
	for range 2 {
		must(t, os.WriteFile(note, []byte("later"), 0o600))
		must(t, h.Stage(t.Context(), file))
		must(t, h.Swap(h.Aside(now)))
		if got, err := os.ReadFile(note); string(got) != "saved" {
			t.Errorf("the note holds %q, %v", got, err)
		}
	}
}

func TestBackupLeavesItselfOutAndTakesAnyName(t *testing.T) {
	h := Home{Dirs: home.Dirs{Config: t.TempDir(), Data: t.TempDir()}}
	notes := filepath.Join(h.Data, "notes")
	must(t, os.Mkdir(notes, 0o700))
	t.Chdir(notes)
	if os.WriteFile("caf\xe9.md", nil, 0o600) != nil {
		must(t, os.WriteFile("café.md", nil, 0o600)) // this system takes only Unicode
	}
	must(t, h.Write(t.Context(), "b.zip", "1", time.Now()))
	must(t, h.Stage(t.Context(), "b.zip"))
	if staged, err := os.ReadDir(filepath.Join(h.roots()[1].staging(), "notes")); len(staged) != 1 {
		t.Errorf("the notes are %v, %v", staged, err)
	}
}
