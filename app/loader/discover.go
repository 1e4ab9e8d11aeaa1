package loader

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"tomo/app/instance"
	"tomo/app/interpreter"
	"tomo/app/manifest"
	"tomo/app/surface"
	"tomo/app/yamlfile"
)

// An Origin is a kind of place that plugins come from.
type Origin string

const (
	Builtin Origin = "builtin" // compiled in
	Flag    Origin = "flag"    // named on the command line, which counts as consent
	User    Origin = "user"    // the user's plugins folder
	Program Origin = "program" // beside the program
	Workdir Origin = "workdir" // in the working directory
	Example Origin = "example" // shipped as source, and off until switched on
)

// A Source is a folder of plugin folders: Dir on disk, or else Files.
type Source struct {
	Origin Origin
	Dir    string
	Files  fs.FS
}

// userKey begins the key of a folder in the user's plugins folder. The rest is its
// name, so that the user's choices survive a move of a portable home.
const userKey = string(User) + ":"

// placeOf turns a key into a place, for people.
func (l *Loader) placeOf(key string) string {
	if name, ok := strings.CutPrefix(key, userKey); ok {
		return filepath.Join(l.opts.Host.Home.Plugins(), name)
	}
	return key
}

// discover reads every plugin folder, in the order of the sources.
func (l *Loader) discover() []Plugin {
	var plugins []Plugin
	seen, own := map[string]bool{}, realPath(absolute(l.opts.Host.Home.Plugins()))
	for _, source := range l.opts.Sources {
		for _, p := range source.folders() {
			if !seen[p.Key] {
				seen[p.Key] = true
				if filepath.Dir(p.Key) == own {
					p.Key = userKey + filepath.Base(p.Key)
				}
				plugins = append(plugins, p)
			}
		}
	}
	host := l.manifestHost()
	var readers sync.WaitGroup
	cores := runtime.GOMAXPROCS(0)
	for first := range cores {
		readers.Go(func() {
			for i := first; i < len(plugins); i += cores {
				plugins[i].read(host, l.opts.Surfaces)
			}
		})
	}
	readers.Wait()
	return slices.DeleteFunc(plugins, func(p Plugin) bool {
		return errors.Is(p.Err, manifest.ErrMissing) && !looksLikePlugin(p.files)
	})
}

func (l *Loader) manifestHost() manifest.Host {
	return manifest.Host{Version: l.opts.Version, Permissions: l.opts.Surfaces.Permissions()}
}

func (s Source) folders() []Plugin {
	files := s.Files
	if files == nil {
		files = os.DirFS(s.Dir)
		// Go files beside plugin folders do not make a folder of plugins into one.
		if s.Origin == Flag && (holds(files, "plugin.y*ml") || holds(files, "*.go") && !holds(files, "*/plugin.y*ml")) {
			return []Plugin{onDisk(s.Origin, s.Dir)}
		}
	}
	entries, err := fs.ReadDir(files, ".")
	if errors.Is(err, fs.ErrPermission) {
		p := onDisk(s.Origin, s.Dir)
		p.fail(fmt.Errorf("%s: the folder cannot be read: %w", s.Dir, fs.ErrPermission))
		return []Plugin{p}
	}
	var plugins []Plugin
	var parent Plugin
	if s.Files == nil {
		parent = onDisk(s.Origin, s.Dir)
	}
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case entry.Type().IsRegular() || name == "builtin" || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_"):
		case s.Files == nil && entry.Type() == fs.ModeDir: // it is no link, so its real path follows from the parent's
			plugins = append(plugins, at(s.Origin, filepath.Join(parent.Dir, name), filepath.Join(parent.Key, name)))
		case s.Files == nil:
			plugins = append(plugins, onDisk(s.Origin, filepath.Join(s.Dir, name)))
		default:
			folder, _ := fs.Sub(files, name) // the name came from the same FS
			plugins = append(plugins, Plugin{Key: string(s.Origin) + ":" + name, Origin: s.Origin, folder: name, files: folder})
		}
	}
	return plugins
}

func onDisk(origin Origin, dir string) Plugin {
	dir = absolute(dir)
	return at(origin, dir, realPath(dir))
}

func at(origin Origin, dir, real string) Plugin {
	return Plugin{Key: real, Origin: origin, Dir: dir, folder: filepath.Base(dir), files: os.DirFS(dir)}
}

func absolute(dir string) string {
	if abs, err := filepath.Abs(dir); err == nil {
		return abs
	}
	return dir
}

func realPath(dir string) string {
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		return real
	}
	return dir
}

// looksLikePlugin also knows an archive that was unpacked one folder too deep.
func looksLikePlugin(files fs.FS) bool {
	return holds(files, "*.go") || holds(files, "plugin.y*") || holds(files, "*/plugin.y*ml")
}

func holds(files fs.FS, pattern string) bool {
	found, _ := fs.Glob(files, pattern)
	return len(found) > 0
}

// read fills in what the folder says of itself.
func (p *Plugin) read(host manifest.Host, surfaces surface.Registry) {
	if p.Err != nil {
		return
	}
	hash := sha256.New()
	defer func() { p.digest = fmt.Sprintf("%x", hash.Sum(nil)) }()
	var err error
	p.Manifest, err = manifest.Read(p.files, p.Place(), host)
	p.garbled = err != nil
	hash.Write(p.Manifest.Text)
	if err == nil {
		p.Contributions, err = declare(surfaces, p.Manifest, surface.Owner{ID: p.ID(), Files: p.files, Dir: p.Dir})
		p.garbled = err != nil
	}
	if err == nil && p.Origin != Builtin && p.Manifest.HasCode() {
		err = p.readSource(hash)
	}
	if err != nil {
		p.fail(err)
	}
}

func (p *Plugin) readSource(hash io.Writer) (err error) {
	p.source, err = interpreter.Read(p.files, p.Place())
	p.source.Digest(hash)
	for _, name := range instance.ConfigNames() {
		if p.source.Has(name) {
			defaults, _ := yamlfile.ReadText(p.files, name, name) // starting reports any fault
			_, _ = hash.Write(defaults)
		}
	}
	if p.Reach = p.source.Reach(); err != nil {
		return err
	}
	m, own := p.Manifest, p.source.Package()
	if pkg, fn := m.Entry.Split(); m.Entry != "" && pkg != own {
		return m.Errorf("entry", "the entry names package %s, but the folder's package is %s; write \"entry: %[2]s:%s\"", pkg, own, fn)
	}
	for i, c := range m.Contributions {
		if pkg, name := c.Ref.Split(); c.Ref != "" && pkg != own {
			return m.ErrorIn(i, "ref", fmt.Errorf("the ref names package %s, but the folder's package is %s; write \"%[2]s:%s\"", pkg, own, name))
		}
	}
	return nil
}
