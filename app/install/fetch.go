package install

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Limits on what is installed.
const (
	maxBytes = 256 << 20
	maxFiles = 10_000
)

var gitAddress = regexp.MustCompile(`^(?:(?:https?|ssh|git|file)://|[\w.-]+@[\w.-]+:)`)

// open returns the files of a folder, a zip file or a git repository. scratch is a
// folder that does not exist yet.
func open(ctx context.Context, source, scratch string, progress io.Writer) (files fs.FS, done func() error, err error) {
	done = func() error { return nil }
	if gitAddress.MatchString(source) {
		git := exec.CommandContext(ctx, "git", "clone", "--depth=1", "--progress", "--", source, scratch)
		var said strings.Builder
		git.Env, git.Stderr = append(os.Environ(), "GIT_TERMINAL_PROMPT=0"), io.MultiWriter(progress, &said)
		if err := git.Run(); err != nil {
			lines := strings.Split(strings.TrimSpace(said.String()), "\n")
			return nil, done, fmt.Errorf("git cannot fetch it: %w; %s", err, lines[len(lines)-1])
		}
		return os.DirFS(scratch), done, nil
	}
	if info, err := os.Stat(source); err != nil {
		return nil, done, fmt.Errorf("%s is not a folder, a zip file or a git address", source)
	} else if info.IsDir() {
		return os.DirFS(source), done, nil
	}
	archive, err := zip.OpenReader(source)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, done, fmt.Errorf("%s: %w", source, err)
	}
	for _, f := range archive.File {
		if name := strings.ReplaceAll(f.Name, `\`, "/"); !filepath.IsLocal(name) || strings.Contains(name, ":") {
			return nil, archive.Close, fmt.Errorf("%s has an entry that leaves its folder: %s", source, f.Name)
		}
	}
	return archive, archive.Close, nil
}

func clutter(name string) bool {
	return slices.Contains([]string{"__MACOSX", ".DS_Store", ".git", receiptName}, name)
}

// unwrap goes into folders that hold nothing but another.
func unwrap(files fs.FS) fs.FS {
	entries, _ := fs.ReadDir(files, ".")
	if entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return clutter(e.Name()) }); len(entries) == 1 && entries[0].IsDir() {
		inner, _ := fs.Sub(files, entries[0].Name())
		return unwrap(inner)
	}
	return files
}

// copyAll copies files into dir, and lists them. It measures them all first.
func copyAll(files fs.FS, dir string, progress io.Writer) (names []string, err error) {
	var size int64
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case clutter(path.Base(name)) && entry.IsDir():
			return fs.SkipDir
		case clutter(path.Base(name)) || entry.IsDir():
			return nil
		case !entry.Type().IsRegular():
			return fmt.Errorf("%s is a link or a device; a plugin holds only files", name)
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if names, size = append(names, name), size+info.Size(); len(names) > maxFiles || size > maxBytes || info.Size() < 0 {
			return fmt.Errorf("a plugin may hold %d files of %d MiB in all, and this one holds more", maxFiles, maxBytes>>20)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	_, _ = fmt.Fprintf(progress, "Copying %d files, %d bytes\n", len(names), size)
	for _, name := range names {
		if err := copyFile(files, name, filepath.Join(dir, filepath.FromSlash(name))); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func copyFile(files fs.FS, name, to string) error {
	data, err := fs.ReadFile(files, name) // a zip entry that is longer than it says fails here
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	info, err := fs.Stat(files, name)
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, data, 0o644|info.Mode()&0o111))
}
