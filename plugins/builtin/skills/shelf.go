package skills

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/filestamp"
)

const (
	maxPerShelf = 1000
	inWorkspace = "the workspace"
)

// A shelf is a folder that holds a folder for each skill.
type shelf struct {
	origin string // whose it is
	files  fs.FS
	dir    string // empty if it is part of the program

	// A skill's real folder must be in one of bounds, if there are any, and apart from
	// private. So a link in a cloned repository reaches nothing new.
	bounds, private []string
}

// shelves lists a session's shelves. A later one shadows an earlier.
func (p *plugin) shelves(session pluginapi.Session) (all []shelf) {
	for _, contributed := range session.Skills {
		s := shelf{origin: "the plugin " + contributed.Plugin, files: contributed.Files, dir: contributed.Dir}
		if s.dir != "" {
			s.files, s.bounds = os.DirFS(s.dir), []string{s.dir}
		}
		all = append(all, s)
	}
	all = append(all, shelf{origin: "your skills folder", files: os.DirFS(p.userDir()), dir: p.userDir()})
	workspace := session.Workspace
	for _, folder := range slices.Backward(workspace.Folders) {
		for _, tool := range []string{".claude", ".agents", ".tomo"} {
			dir := filepath.Join(folder, tool, "skills")
			all = append(all, shelf{inWorkspace, os.DirFS(dir), dir, workspace.Folders, workspace.Private})
		}
	}
	return all
}

func (p *plugin) userDir() string { return filepath.Join(p.host.BaseDir(), "skills") }

// scan returns the skills that work, shadowed ones too, and what is wrong with the rest.
// It reads only the SKILL.md files that have changed.
func (p *plugin) scan(session pluginapi.Session) (found []*skill, problems []string) {
	p.mu.Lock()
	before := p.known
	p.mu.Unlock()
	known := map[string]map[string]*skill{}
	for _, s := range p.shelves(session) {
		folders, err := s.folders()
		if err != nil {
			problems = append(problems, fmt.Sprintf("the skills in %s are not all loaded: %v", s.place(""), err))
		}
		key := fmt.Sprintf("%q", [][]string{{s.origin, s.dir}, s.bounds, s.private})
		if s.dir == "" {
			key += fmt.Sprint(len(known)) // a plugin may have several
		}
		known[key] = make(map[string]*skill, len(folders))
		for _, folder := range folders {
			sk := s.skill(folder, key, before[key][folder])
			if known[key][folder] = sk; sk.fault != nil {
				problems = append(problems, fmt.Sprintf("the skill %s is not loaded: %v", s.place(folder), sk.fault))
			} else {
				found = append(found, sk)
			}
		}
	}
	p.mu.Lock()
	p.known = known
	p.mu.Unlock()
	return found, problems
}

func (s shelf) folders() (folders []string, err error) {
	if info, err := fs.Stat(s.files, "."); err != nil || !info.IsDir() {
		if errors.Is(err, fs.ErrPermission) {
			return nil, cause(err)
		}
		return nil, nil
	}
	entries, err := fs.ReadDir(s.files, ".")
	for _, entry := range entries {
		if name := entry.Name(); entry.Type()&(fs.ModeDir|fs.ModeSymlink|fs.ModeIrregular) != 0 && !hidden(name) {
			folders = append(folders, name)
		} else if name == "SKILL.md" {
			err = errors.New("a SKILL.md needs a folder of its own")
		}
	}
	if len(folders) > maxPerShelf {
		return folders[:maxPerShelf], fmt.Errorf("there are more than %d", maxPerShelf)
	}
	return folders, cause(err)
}

// skill returns last, which may be nil, if its file is unchanged.
func (s shelf) skill(folder, key string, last *skill) *skill {
	info, err := fs.Stat(s.files, folder+"/SKILL.md")
	if errors.Is(err, fs.ErrNotExist) {
		if info, err = fs.Stat(s.files, folder+"/skill.md"); errors.Is(err, fs.ErrNotExist) {
			return &skill{fault: errors.New("it has no SKILL.md")}
		}
	}
	switch {
	case err != nil:
		return &skill{fault: cause(err)}
	case last != nil && filestamp.Same(last.info, info):
		return last
	}
	return readSkill(s, key, folder, info)
}

// place names a folder of the shelf for the user.
func (s shelf) place(folder string) string {
	if s.dir == "" {
		return path.Join(s.origin, folder)
	}
	return filepath.Join(s.dir, folder)
}

func hidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "__") || name == "node_modules"
}

// cause drops the name of the system call, and a path that is relative to a shelf.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}
