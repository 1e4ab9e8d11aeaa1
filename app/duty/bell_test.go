package duty

import (
	"errors"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func TestSecondLaunchIsHeardAfterTheWatcherHasLostEvents(t *testing.T) {
	dir, raised := t.TempDir(), make(chan bool, 8)
	first, second := New(dir), New(dir)
	t.Cleanup(func() { _, _ = first.Close(), second.Close() })
	if err := first.ClaimDesktop(func() { raised <- true }); err != nil {
		t.Fatal(err)
	}
	select {
	case first.watcher.Errors <- fsnotify.ErrEventOverflow:
	case <-time.After(time.Minute):
		t.Fatal("nobody reads the watcher's errors")
	}
	if err := second.ClaimDesktop(nil); !errors.Is(err, ErrDesktopRunning) {
		t.Fatal(err)
	}
	select {
	case <-raised:
	case <-time.After(time.Minute):
		t.Error("the first was not raised")
	}
}
