package backup

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"tomo/app/home"
)

func TestSwapThatBreaksOffIsFinishedLater(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	h := Home{Dirs: home.Dirs{Config: t.TempDir(), Data: t.TempDir()}}
	note, file := filepath.Join(h.Data, "notes"), filepath.Join(t.TempDir(), "b.zip")
	write := func(text string) {
		must(os.WriteFile(h.Settings(), []byte("user_name: "+text), 0o600))
		must(os.WriteFile(note, []byte(text), 0o600))
	}
	write("saved")
	must(h.Write(t.Context(), file, "1", time.Now()))
	write("later")
	must(h.Stage(t.Context(), file))

	obstacle := filepath.Join(h.Data, "aside")
	must(os.WriteFile(obstacle, nil, 0o600))
	if h.Swap("aside") == nil {
		t.Fatal("the swap passed a file that is in its way")
	}
	must(os.Remove(obstacle))
	must(h.Finish())
	for path, want := range map[string]string{
		h.Settings(): "user_name: saved", filepath.Join(h.Config, "aside/settings.yaml"): "user_name: later",
		note: "saved", filepath.Join(h.Data, "aside/notes"): "later",
	} {
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("%s holds %q, %v", path, got, err)
		}
	}
}
