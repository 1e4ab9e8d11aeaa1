package install

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"tomo/app/bundle"
)

var gitAddress = regexp.MustCompile(`^(?:(?:https?|ssh|git|file)://|[\w.-]+@[\w.-]+:)`)

// fetch copies the files of a folder, a zip file or a git repository into dir, and lists
// them. scratch is a folder that does not exist yet.
func fetch(ctx context.Context, source, scratch, dir string, progress io.Writer) (names []string, err error) {
	local := source
	if gitAddress.MatchString(source) {
		git := exec.CommandContext(ctx, "git", "clone", "--depth=1", "--progress", "--", source, scratch)
		git.SysProcAttr = noConsole()
		var said strings.Builder
		git.Env, git.Stderr = append(os.Environ(), "GIT_TERMINAL_PROMPT=0"), io.MultiWriter(progress, &said)
		if err := git.Run(); err != nil {
			lines := strings.Split(strings.TrimSpace(said.String()), "\n")
			return nil, fmt.Errorf("git cannot fetch it: %w; %s", err, lines[len(lines)-1])
		}
		local = scratch
	}
	files, err := bundle.Open(local, bundle.Limits{Of: "a plugin", Files: 10_000, Bytes: 256 << 20})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a folder, a zip file or a git address", source)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", withoutPassword(source), err)
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	_, _ = fmt.Fprintf(progress, "Copying %d files, %d bytes\n", len(files.Names), files.Bytes)
	for _, name := range files.Names {
		if err := copyFile(files, name, filepath.Join(dir, filepath.FromSlash(name))); err != nil {
			return nil, err
		}
	}
	return files.Names, nil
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
