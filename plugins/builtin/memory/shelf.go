package memory

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"tomo/plugins/builtin/internal/filestamp"
)

const (
	liveFile    = "memory.md"
	archiveFile = "archive.md"
	vectorFile  = "vectors.bin"
	lockFile    = ".lock"

	lockWait = 3 * time.Second
	// coarsestTime is how far apart two writes can be and leave a file the same time.
	coarsestTime = 2 * time.Second
)

// A shelf is one character's folder, which editors and other processes share.
type shelf struct {
	host      host
	character string
	dir       string

	live, archive cache
	meaning       meaning
}

func (s *shelf) path(name string) string { return filepath.Join(s.dir, name) }

// book returns what is remembered, or archived, as it is on the disk now.
func (s *shelf) book(archived bool) (*book, error) {
	if archived {
		return s.archive.get(s.path(archiveFile))
	}
	return s.live.get(s.path(liveFile))
}

// A cache reads a file again only if it may have changed.
type cache struct {
	mu      sync.Mutex
	book    *book
	info    fs.FileInfo
	settled bool // any later write is sure to change info
}

func (c *cache) get(path string) (*book, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	info, err := os.Stat(path)
	if c.settled && filestamp.Same(info, c.info) {
		return c.book, nil
	}
	settled := err != nil || time.Since(info.ModTime()).Abs() > coarsestTime
	f, err := readFile(path)
	if err != nil {
		return nil, err
	}
	if c.book == nil || c.book.text != f.text {
		c.book = newBook(parse(f.text))
	}
	c.info, c.settled = info, settled
	return c.book, nil
}

// locked runs f while no other goroutine or process of Tomo writes in the folder.
func (s *shelf) locked(f func() error) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	lock := flock.New(s.path(lockFile))
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return fmt.Errorf("the memory in %s cannot be locked: %w", s.dir, err)
	}
	return f()
}

// revise applies an edit to the files as they are now. It may call edit more than once.
func revise[T any](s *shelf, by author, edit func(*revision) (T, error)) (result T, err error) {
	if _, err := os.Stat(s.dir); err != nil { // an edit that fails makes no folder
		if result, err := edit(&revision{live: parse(""), archive: parse("")}); err != nil {
			return result, err
		}
	}
	defer s.host.Redraw()
	err = s.locked(func() (err error) {
		for range 3 {
			if err = s.commit(by, func(r *revision) (err error) {
				result, err = edit(r)
				return err
			}); !errors.Is(err, errEdited) {
				break
			}
		}
		return err
	})
	return result, err
}

func (s *shelf) commit(by author, edit func(*revision) error) error {
	live, err := readFile(s.path(liveFile))
	if err != nil {
		return err
	}
	archive, err := readFile(s.path(archiveFile))
	if err != nil {
		return err
	}
	r := &revision{by: by, now: s.host.Now(), live: parse(live.text), archive: parse(archive.text)}
	if err := edit(r); err != nil {
		return err
	}
	// A fact reaches one file before it leaves the other, so a crash loses nothing.
	if err := archive.write(r.archive.text); err != nil {
		return err
	}
	if err := live.write(r.live.text); err != nil {
		return err
	}
	return archive.write(r.archive.without(func(f fact) bool { return slices.ContainsFunc(r.unarchived, f.same) }).text)
}

// erase deletes a fact for good, and reports how many earlier versions went with it.
func (s *shelf) erase(name string, archived bool) (versions int, err error) {
	if versions, err = revise(s, byUser, func(r *revision) (int, error) { return r.erase(name, archived) }); err != nil {
		return 0, err
	}
	return versions, errors.Join(s.markRead(s.host.Now()), s.locked(func() error {
		for _, name := range []string{liveFile, archiveFile} {
			_, draft := (&file{path: s.path(name)}).places()
			os.RemoveAll(draft)
		}
		return s.updateVectors(nil)
	}))
}
