package fs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unicode"
	"unicode/utf8"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/realpath"
)

const howToChoose = "the user picks folders under Settings, Agent, or with --workspace DIR"

var (
	errPrivate = errors.New("it holds Tomo's own keys, settings, history or plugins, which are out of bounds")
	errMoved   = errors.New("it changed while it was being opened; try again")
)

// A workspace is a task's bounds, with links resolved.
type workspace struct {
	folders, private []string
	// secrets identify the private files that exist, under whatever name they are reached.
	secrets []fs.FileInfo
}

// A place is a path within the bounds. It may not exist yet.
type place struct {
	*workspace
	asked  string // absolute, with its links as they were given
	path   string // absolute, with no links
	folder string // the chosen folder that holds it
}

// locate finds a path in the workspace of a tool's task.
func locate(ctx context.Context, name string) (place, error) {
	return locateIn(pluginapi.TaskOf(ctx).Workspace, name)
}

func locateIn(bounds pluginapi.Workspace, name string) (place, error) {
	switch {
	case len(bounds.Folders) == 0:
		return place{}, errors.New("no folder is chosen to work in; " + howToChoose)
	case len(name) > 4096 || strings.Contains(name, "\x00"):
		return place{}, errors.New("the path is over 4,096 bytes long, or holds a NUL byte")
	}
	p := place{workspace: resolveBounds(bounds), asked: filepath.Clean(realpath.Expand(name))}
	if !filepath.IsAbs(p.asked) {
		p.asked = filepath.Join(p.folders[0], name)
	}
	outside := fmt.Errorf("%s leads outside the chosen folders (%s); %s", name, strings.Join(bounds.Folders, ", "), howToChoose)
	// On Windows, merely looking at \\host\share sends that host the user's credentials.
	if !slices.ContainsFunc(slices.Concat(bounds.Folders, p.folders), func(folder string) bool {
		return strings.EqualFold(filepath.VolumeName(folder), filepath.VolumeName(p.asked))
	}) {
		return place{}, outside
	}

	path, err := realpath.Resolve(p.asked)
	p.path = cmp.Or(path, p.asked)
	for _, folder := range p.folders {
		if realpath.Within(folder, p.path) && (p.folder == "" || len(folder) < len(p.folder)) {
			p.folder = folder
		}
	}
	switch {
	case p.folder == "":
		return place{}, outside
	case p.holdsPrivate(p.path):
		return place{}, fmt.Errorf("%s: %w", cmp.Or(name, p.path), errPrivate)
	case err != nil:
		return place{}, p.explain(err)
	}
	return p, nil
}

func resolveBounds(bounds pluginapi.Workspace) *workspace {
	w := new(workspace)
	for _, path := range bounds.Folders {
		w.folders = append(w.folders, realpath.Of(path))
	}
	for _, path := range bounds.Private {
		w.private = append(w.private, realpath.Fold(realpath.Of(path)))
		if info, err := os.Stat(path); err == nil {
			w.secrets = append(w.secrets, info)
		}
	}
	return w
}

func (w *workspace) holdsPrivate(path string) bool {
	return slices.ContainsFunc(w.private, func(private string) bool { return realpath.Within(private, realpath.Fold(path)) })
}

func (w *workspace) isSecret(info fs.FileInfo) bool {
	return slices.ContainsFunc(w.secrets, func(secret fs.FileInfo) bool { return os.SameFile(secret, info) })
}

// show names a path as the model can give it back, on one line.
func (w *workspace) show(path string) string {
	if rel, err := filepath.Rel(w.folders[0], path); err == nil && filepath.IsLocal(rel) {
		if path = filepath.ToSlash(rel); path == "~" || strings.HasPrefix(path, "~/") {
			path = "./" + path
		}
	}
	if !utf8.ValidString(path) || strings.ContainsFunc(path, unicode.IsControl) {
		return strconv.Quote(path)
	}
	return path
}

func (p place) String() string { return p.show(p.path) }

// explain puts the place's name in an error, instead of a system call's.
func (p place) explain(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if _, missing := os.Stat(p.folder); missing != nil {
		return fmt.Errorf("the chosen folder %s is not there; %s", p.folder, howToChoose)
	}
	return fmt.Errorf("%s: %w", p, err)
}

// descend opens the chosen folder, and then each folder down to dir. It follows no
// link, so one that has appeared since the place was located leads nowhere. visit,
// which may be nil, is called in each folder above dir, with the name that comes next.
func (p place) descend(dir string, visit func(parent *os.Root, next string) error) (*os.Root, error) {
	root, err := os.OpenRoot(p.folder)
	rel, _ := filepath.Rel(p.folder, dir)
	if err != nil || !realpath.Within(p.folder, dir) || rel == "." {
		return root, err
	}
	for name := range strings.SplitSeq(rel, string(filepath.Separator)) {
		parent := root
		if visit != nil {
			err = visit(parent, name)
		}
		if err == nil {
			root, err = p.enter(parent, name)
		}
		parent.Close()
		if err != nil {
			return nil, err
		}
	}
	return root, nil
}

// enter opens a folder that is directly in another.
func (w *workspace) enter(parent *os.Root, name string) (*os.Root, error) {
	listed, err := parent.Lstat(name)
	switch {
	case err != nil:
		return nil, err
	case w.isSecret(listed):
		return nil, errPrivate
	case !listed.IsDir():
		return nil, fmt.Errorf("%s is not a folder", name)
	}
	dir, err := parent.OpenRoot(name)
	if err != nil {
		return nil, err
	}
	if opened, err := dir.Stat("."); err != nil || !os.SameFile(listed, opened) {
		dir.Close()
		return nil, cmp.Or(err, errMoved)
	}
	return dir, nil
}

// open opens the place, which must be a regular file, to read it.
func (p place) open() (*os.File, fs.FileInfo, error) {
	if p.path == p.folder {
		return nil, nil, p.explain(irregular(fs.ModeDir))
	}
	dir, err := p.descend(filepath.Dir(p.path), nil)
	if err != nil {
		return nil, nil, p.explain(err)
	}
	defer dir.Close()
	info, err := dir.Lstat(filepath.Base(p.path))
	if err != nil {
		return nil, nil, p.explain(err)
	}
	f, err := p.openListed(dir, info)
	if err != nil {
		return nil, nil, p.explain(err)
	}
	return f, info, nil
}

// openListed opens the very file that was listed in a folder.
func (w *workspace) openListed(dir *os.Root, listed fs.FileInfo) (*os.File, error) {
	if w.isSecret(listed) {
		return nil, errPrivate
	}
	if err := irregular(listed.Mode()); err != nil {
		return nil, err
	}
	// Should it have become a FIFO, a blocking open would wait for a writer.
	f, err := dir.OpenFile(listed.Name(), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if opened, err := f.Stat(); err != nil || !os.SameFile(listed, opened) || irregular(opened.Mode()) != nil {
		f.Close()
		return nil, cmp.Or(err, errMoved)
	}
	return f, nil
}

// irregular lets fs.ModeIrregular pass, which Windows sets on files in cloud folders.
func irregular(mode fs.FileMode) error {
	switch {
	case mode.IsDir():
		return errors.New("it is a folder; list it with glob")
	case mode&fs.ModeNamedPipe != 0:
		return errors.New("it is a named pipe (FIFO), not a regular file")
	case mode&(fs.ModeSocket|fs.ModeDevice) != 0:
		return errors.New("it is a socket or a device, not a regular file")
	case mode&fs.ModeSymlink != 0:
		return errMoved
	}
	return nil
}
