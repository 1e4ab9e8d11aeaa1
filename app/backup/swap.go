package backup

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/natefinch/atomic"

	"tomo/app/home"
)

// A move is one rename of a swap.
type move struct{ From, To string }

// journal lists the moves of a swap until they are done, so that a crash only delays it.
func (h Home) journal() string { return filepath.Join(h.Data, ".restoring.json") }

// Swap puts what is staged in the place of the user's data, and that in folders of
// the given name beside it. Nothing may have the data open.
func (h Home) Swap(aside string) error {
	var moves []move
	plan := func(from, to string) {
		if exists(from) {
			moves = append(moves, move{from, to})
		}
	}
	for _, r := range h.roots() {
		for _, entry := range r.entries {
			for _, name := range append(home.Sidecars(r.dir, entry), entry) {
				plan(filepath.Join(r.dir, name), filepath.Join(r.dir, aside, name))
			}
			plan(filepath.Join(r.staging(), entry), filepath.Join(r.dir, entry))
		}
	}
	for _, id := range h.Local {
		if own := h.PluginData(id); exists(own) {
			moves = append(moves, move{home.Dirs{Data: filepath.Join(h.Data, aside)}.PluginData(id), own})
		}
	}
	list, _ := json.Marshal(moves)
	if err := errors.Join(os.MkdirAll(h.Data, 0o700), atomic.WriteFile(h.journal(), bytes.NewReader(list))); err != nil {
		return err
	}
	return h.Finish()
}

// Aside names new folders for the data that a restore replaces at that time.
func (h Home) Aside(now time.Time) string {
	for ; ; now = now.Add(time.Second) {
		name := home.AsidePrefix + now.Format("2006-01-02-150405")
		if !exists(filepath.Join(h.Data, name)) && !exists(filepath.Join(h.Config, name)) {
			return name
		}
	}
}

// Swapping reports whether a swap has begun, and is not done.
func (h Home) Swapping() bool { return exists(h.journal()) }

// Finish does what is left of a swap. Nothing may have the data open.
func (h Home) Finish() error {
	list, err := os.ReadFile(h.journal())
	var moves []move
	if errors.Is(err, fs.ErrNotExist) {
		return nil // another process has done it
	} else if err == nil {
		err = json.Unmarshal(list, &moves)
	}
	for _, m := range moves {
		if err == nil && exists(m.From) && !exists(m.To) {
			err = errors.Join(os.MkdirAll(filepath.Dir(m.To), 0o700), os.Rename(m.From, m.To))
		}
	}
	if err != nil {
		return fmt.Errorf("a restore is half done, and goes on at the next start: %w", err)
	}
	return errors.Join(os.Remove(h.journal()), h.Unstage())
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}
