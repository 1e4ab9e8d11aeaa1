package app

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"tomo/app/backup"
	"tomo/app/home"
)

func TestRestoreAndOtherProcessesKeepOutOfEachOthersWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		dirs, err := home.Find(t.TempDir())
		must(err)
		h, file := backup.Home{Dirs: dirs}, filepath.Join(t.TempDir(), "b.zip")
		must(os.WriteFile(dirs.Settings(), []byte("user_name: saved\n"), 0o600))
		must(errors.Join(h.Write(t.Context(), file, "1", time.Now()), os.WriteFile(dirs.Settings(), nil, 0o600)))
		stage := func() error { return h.Stage(t.Context(), file) }
		restorer, err := moveIn(dirs)
		must(errors.Join(err, restorer.share()))

		other, err := moveIn(dirs)
		if must(err); restorer.takeOver(stage, nil) == nil {
			t.Fatal("a restore began under a process that had only opened the home")
		}
		must(other.leave())

		obstacle := filepath.Join(dirs.Data, "aside")
		must(os.WriteFile(obstacle, nil, 0o600))
		must(restorer.takeOver(stage, func() error {
			broken := h.Swap("aside")
			must(os.Remove(obstacle))
			if _, err := moveIn(dirs); err == nil || !h.Swapping() {
				t.Error("a process joined a swap that was under way")
			}
			return broken
		}))
		if restorer.leave() == nil {
			t.Fatal("the swap passed a file that is in its way")
		}

		next, err := moveIn(dirs)
		must(errors.Join(err, next.leave()))
		if got, _ := os.ReadFile(dirs.Settings()); string(got) != "user_name: saved\n" {
			t.Errorf("the settings are %q", got)
		}
	})
}
