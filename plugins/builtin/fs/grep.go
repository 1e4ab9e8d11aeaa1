package fs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const (
	maxPattern = 4000 // bytes
	maxMatches = 200
	batchSize  = 64 // files
)

type grepArgs struct {
	Pattern    string `json:"pattern"`
	Path       string `json:"path,omitempty"`
	Glob       string `json:"glob,omitempty"`
	IgnoreCase bool   `json:"ignore_case,omitempty"`
	FilesOnly  bool   `json:"files_only,omitempty"`
}

// A search greps batches of files side by side, and gathers them in the walk's order.
type search struct {
	grepArgs
	walk
	idle    chan *scanner
	pending []chan batch

	found    listing
	overlong int // files given up at a line that no buffer holds
	withheld int // files of credentials
}

// A batch is what some files came to.
type batch struct {
	lines                []string
	unreadable, overlong int
}

func grep(ctx context.Context, args grepArgs) (string, error) {
	pattern, err := compile(args.Pattern, args.IgnoreCase)
	if err == nil && args.Glob != "" {
		err = checkGlob(args.Glob)
	}
	if err != nil {
		return "", err
	}
	p, err := locate(ctx, args.Path)
	if err != nil {
		return "", err
	}
	s := &search{grepArgs: args, walk: walk{place: p, depth: -1}, found: listing{limit: maxMatches}}
	if info, statErr := os.Stat(p.path); statErr == nil && info.IsDir() {
		err = s.folderTree(ctx, pattern)
	} else {
		err = s.oneFile(ctx, pattern)
	}
	if s.overlong > 0 {
		s.found.notes = append(s.found.notes, count(s.overlong, "file")+" searched only up to a line of over 16 MiB")
	}
	if s.withheld > 0 {
		s.found.notes = append(s.found.notes, count(s.withheld, "file")+" of keys or passwords, such as .env, not searched; give one as the path")
	}
	return s.found.finish(err, s.unreadable)
}

func (s *search) oneFile(ctx context.Context, pattern *pattern) error {
	f, _, err := s.open()
	if err != nil {
		return err
	}
	defer f.Close()
	var b batch
	if err := s.scan(ctx, newScanner(pattern), f, "", &b); err != nil {
		return s.explain(err)
	}
	return s.gather(b)
}

func (s *search) folderTree(ctx context.Context, pattern *pattern) error {
	ctx, cancel := context.WithCancel(ctx)
	s.idle = make(chan *scanner, min(runtime.GOMAXPROCS(0), 8))
	for range cap(s.idle) {
		s.idle <- newScanner(pattern)
	}
	defer func() {
		cancel()
		for _, result := range s.pending {
			<-result
		}
	}()
	s.visit = func(dir *os.Root, path string, entries []fs.FileInfo) error {
		files := slices.DeleteFunc(slices.Clone(entries), func(e fs.FileInfo) bool { return !s.wants(path, e) })
		wanted := len(files)
		files = slices.DeleteFunc(files, func(e fs.FileInfo) bool { return holdsCredentials(e.Name()) })
		s.withheld += wanted - len(files)
		for files := range slices.Chunk(files, batchSize) {
			own, err := dir.OpenRoot(".") // the walk closes dir without waiting
			if err != nil {
				return err
			}
			result := make(chan batch, 1)
			s.pending = append(s.pending, result)
			go func() { result <- s.scanAll(ctx, own, path, files) }()
			if err := s.catchUp(64); err != nil {
				return err
			}
		}
		return nil
	}
	if err := s.run(ctx); err != nil {
		return err
	}
	return cmp.Or(s.catchUp(0), ctx.Err())
}

// wants matches a glob with no slash against the name alone, and lets ! negate it.
func (s *search) wants(path string, e fs.FileInfo) bool {
	if irregular(e.Mode()) != nil || e.Size() == 0 {
		return false
	}
	glob, negated := strings.CutPrefix(filepath.ToSlash(s.Glob), "!")
	if !strings.Contains(glob, "/") {
		path = ""
	}
	return glob == "" || doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "./"), path+e.Name()) != negated
}

// catchUp gathers the batches that are ready, and waits until at most limit are left.
func (s *search) catchUp(limit int) error {
	for len(s.pending) > limit || len(s.pending) > 0 && len(s.pending[0]) > 0 {
		b := <-s.pending[0]
		s.pending = s.pending[1:]
		if err := s.gather(b); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) gather(b batch) error {
	s.unreadable, s.overlong = s.unreadable+b.unreadable, s.overlong+b.overlong
	for _, line := range b.lines {
		if err := s.found.add(line); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) scanAll(ctx context.Context, dir *os.Root, path string, files []fs.FileInfo) (b batch) {
	defer dir.Close()
	scanner := <-s.idle
	defer func() { s.idle <- scanner }()
	for _, file := range files {
		if ctx.Err() != nil || len(b.lines) > maxMatches {
			break
		}
		f, err := s.openListed(dir, file)
		if err == nil {
			err = s.scan(ctx, scanner, f, path+file.Name(), &b)
			f.Close()
		}
		if err != nil && !errors.Is(err, errBinary) {
			b.unreadable++
		}
	}
	return b
}

func (s *search) scan(ctx context.Context, scanner *scanner, f *os.File, path string, b *batch) error {
	err := scanner.scan(ctx, f, func(number int, line []byte) bool {
		if s.FilesOnly {
			b.lines = append(b.lines, s.name(path))
			return false
		}
		b.lines = append(b.lines, fmt.Sprintf("%s:%d:%s", s.name(path), number, scanner.excerpt(line)))
		return len(b.lines) <= maxMatches
	})
	if errors.Is(err, errOverlong) {
		b.overlong++
		return nil
	}
	return err
}
