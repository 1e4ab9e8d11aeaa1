package sandbox

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/realpath"
)

// systemFolders leaves out /run and /var, whose sockets lead out of the sandbox
// even when they are read-only.
const systemFolders = "/usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /opt /sys /nix/store /gnu/store"

// An access is what a program finds at a path. Of two at one path, the greater holds.
type access int

const (
	absent  access = iota
	scratch        // an empty folder that lasts as long as the program
	readOnly
	writable
	hidden
)

type mount struct {
	path   string // with its links resolved
	access access
}

// A layout is the file system that a program sees.
type layout struct {
	mounts []mount  // each after those that hold it
	names  []string // the mounts' paths as they were given, which may be links
}

func layOut(p pluginapi.Program, network bool) (*layout, error) {
	l := new(layout)
	for _, path := range strings.Fields(systemFolders) {
		l.add(path, readOnly)
	}
	if network {
		l.add("/etc/resolv.conf", readOnly) // often a link into /run
	}
	for _, path := range []string{"/tmp", "/var/tmp", os.Getenv("HOME"), variable(p.Env, "HOME")} {
		if path != "/" {
			l.add(path, scratch)
		}
	}
	for _, path := range p.Readable {
		l.add(path, readOnly)
	}
	var private []string
	for _, path := range p.Workspace.Private {
		private = append(private, realpath.Of(path))
	}
	for _, folder := range p.Workspace.Folders {
		if !slices.ContainsFunc(private, func(path string) bool { return realpath.Within(path, realpath.Of(folder)) }) {
			l.add(folder, writable)
		}
	}
	for _, path := range private {
		if err := l.hide(path, private, p.Workspace.Folders); err != nil {
			return nil, err
		}
	}
	l.pin()
	return l, nil
}

// add passes over a path that does not exist.
func (l *layout) add(name string, a access) {
	path, err := filepath.EvalSymlinks(name)
	if err != nil || !filepath.IsAbs(path) {
		return
	}
	l.names = append(l.names, filepath.Clean(name))
	i, found := slices.BinarySearchFunc(l.mounts, path, func(m mount, path string) int { return cmp.Compare(m.path, path) })
	if found {
		l.mounts[i].access = max(l.mounts[i].access, a)
	} else {
		l.mounts = slices.Insert(l.mounts, i, mount{path, a})
	}
}

// at returns the innermost mount that holds a path.
func (l *layout) at(path string) mount {
	for _, m := range slices.Backward(l.mounts) {
		if realpath.Within(m.path, path) {
			return m
		}
	}
	return mount{}
}

// hide keeps a program from reading a private path, and from creating it.
func (l *layout) hide(path string, private, chosen []string) error {
	around, parent := l.at(path).access, filepath.Dir(path)
	if around != readOnly && around != writable {
		return nil
	}
	info, err := os.Stat(path)
	exists := err == nil
	isFolder := exists && info.IsDir() || !exists && filepath.Ext(path) == ""
	switch {
	case !isFolder && !slices.ContainsFunc(chosen, func(folder string) bool { return realpath.Of(folder) == parent }):
		// A cover comes off when Tomo replaces the file, so its folder is rebuilt without it.
		if around == writable {
			if err := os.MkdirAll(parent, 0o700); err != nil {
				return err
			}
		}
		l.rebuild(parent, around, private)
	case exists || around == readOnly:
		l.add(path, hidden)
	case isFolder:
		if err := os.MkdirAll(path, 0o700); err != nil {
			return err
		}
		l.add(path, hidden)
	default:
		return fmt.Errorf("a program could create %s, which is Tomo's own; choose a folder other than %s", path, parent)
	}
	return nil
}

// rebuild leaves in a folder only what is there now and is not private.
func (l *layout) rebuild(folder string, a access, private []string) {
	l.add(folder, hidden)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); entry.Type() != fs.ModeSymlink && !slices.Contains(private, path) {
			l.add(path, a)
		}
	}
}

// pin mounts on itself each writable folder that leads to another mount. It cannot
// then be renamed, which would uncover a hidden folder for the next program.
func (l *layout) pin() {
	for _, m := range slices.Clone(l.mounts) {
		for dir := filepath.Dir(m.path); dir != "/" && l.at(dir).access == writable; dir = filepath.Dir(dir) {
			l.add(dir, writable)
		}
	}
}

// options returns the layout in bwrap's terms.
func (l *layout) options() []string {
	options := []string{"--proc", "/proc", "--dev", "/dev"}
	var seal []string // comes last, since mounts inside need their mount points made
	if l.at("/").access == absent {
		seal = []string{"--remount-ro", "/"}
	}
	for _, m := range l.mounts {
		switch info, err := os.Stat(m.path); {
		case m.access == scratch:
			options = append(options, "--tmpfs", m.path)
		case m.access == readOnly:
			options = append(options, "--ro-bind", m.path, m.path)
		case m.access == writable:
			options = append(options, "--bind", m.path, m.path)
		case err == nil && info.IsDir():
			options, seal = append(options, "--tmpfs", m.path), append(seal, "--remount-ro", m.path)
		default:
			options = append(options, "--ro-bind", os.DevNull, m.path)
		}
		if m.path == "/" { // it has covered the sandbox's own
			options = append(options, options[:4]...)
		}
	}
	return slices.Concat(options, l.links(), seal)
}

// links makes each given name lead where it does outside, unless it is there already.
func (l *layout) links() (options []string) {
	var made []string
	for _, name := range slices.Sorted(slices.Values(l.names)) {
		target := realpath.Of(name)
		if target != name && l.at(name).access <= scratch && !slices.ContainsFunc(made, func(link string) bool { return realpath.Within(link, name) }) {
			options, made = append(options, "--symlink", target, name), append(made, name)
		}
	}
	return options
}
