package fs

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tomo/plugins/builtin/internal/realpath"
)

// gitSettings is what Git's config files say of where the code that it runs lies.
type gitSettings struct {
	files     []string // the config files themselves, whether or not they exist
	hookPaths []string // each value of core.hooksPath, whichever wins
}

// usersGitSettings are those that hold in every repository.
func usersGitSettings() (s gitSettings) {
	for _, file := range []string{
		"/etc/gitconfig", os.Getenv("GIT_CONFIG_SYSTEM"), os.Getenv("GIT_CONFIG_GLOBAL"),
		"~/.gitconfig", filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), "~/.config"), "git", "config"),
	} {
		if file != "" {
			s = s.with(gitPath("", filepath.ToSlash(file)))
		}
	}
	return s
}

// with adds a config file, and those that it includes under any condition.
func (s gitSettings) with(file string) gitSettings {
	const mostFiles = 100
	if slices.Contains(s.files, file) || len(s.files) == mostFiles {
		return s
	}
	s.files = append(slices.Clip(s.files), file)
	section := ""
	for line := range strings.Lines(gitConfig(file)) {
		if header, ok := strings.CutPrefix(strings.TrimSpace(line), "["); ok {
			end := strings.Index(header, `"]`) + 1 // a condition may hold a bracket
			if end == 0 {
				end = max(strings.Index(header, "]"), 0)
			}
			section, line = strings.ToLower(header[:end]), strings.TrimPrefix(header[end:], "]")
		}
		key, value, _ := strings.Cut(line, "=")
		switch key = strings.ToLower(strings.TrimSpace(key)); {
		case key == "hookspath":
			s.hookPaths = append(slices.Clip(s.hookPaths), gitValue(value))
		case key == "path" && strings.HasPrefix(section, "include"):
			s = s.with(gitPath(filepath.Dir(file), gitValue(value)))
		}
	}
	return s
}

// hooks lists a work tree's hooks and their folders, which links and core.hooksPath can
// put among its ordinary files. A folder that is no work tree has only those with full paths.
func (s gitSettings) hooks(tree string) (hooks []string) {
	folders := []string{filepath.Join(tree, ".git", "hooks")}
	for _, value := range s.hookPaths {
		if exists(tree, ".git") || filepath.IsAbs(gitPath("", value)) {
			folders = append(folders, gitPath(tree, value))
		}
	}
	for _, folder := range folders {
		if folder == tree { // not every file of the project is then a hook
			continue
		}
		hooks = append(hooks, folder)
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			hooks = append(hooks, filepath.Join(folder, entry.Name()))
		}
	}
	return hooks
}

// gitPath completes a path in a setting.
func gitPath(base, value string) string {
	if value = realpath.Expand(value); !filepath.IsAbs(value) {
		return filepath.Join(base, value)
	}
	return filepath.Clean(value)
}

// gitValue takes a setting's value out of its quotes, or from before its comment.
func gitValue(text string) string {
	if quoted, ok := strings.CutPrefix(strings.TrimSpace(text), `"`); ok {
		text, _, _ = strings.Cut(quoted, `"`)
	} else if i := strings.IndexAny(text, "#;"); i >= 0 {
		text = text[:i]
	}
	return strings.TrimSpace(text)
}

func gitConfig(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	text, _ := io.ReadAll(io.LimitReader(f, 1<<20))
	return string(text)
}
