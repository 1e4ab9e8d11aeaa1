// Package manifest reads and validates plugin.yaml. It runs no plugin code.
package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"

	"tomo/app/yamlfile"
	"tomo/pluginapi"
)

// ErrMissing reports a folder that has no manifest.
var ErrMissing = errors.New("there is no plugin.yaml")

var validID = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// A Manifest is what a plugin declares.
type Manifest struct {
	APIVersion    int            `yaml:"api_version"`
	ID            string         `yaml:"id"`
	Name          string         `yaml:"name"`
	Version       string         `yaml:"version"`
	Description   string         `yaml:"description"`
	Entry         Ref            `yaml:"entry"`
	Enabled       bool           `yaml:"enabled"`
	Priority      int            `yaml:"priority"`
	Required      bool           `yaml:"required"`
	Concurrent    bool           `yaml:"concurrent"`
	Backup        bool           `yaml:"backup"`
	RequiresTomo  string         `yaml:"requires_tomo"`
	Permissions   []string       `yaml:"permissions"`
	Config        []Field        `yaml:"config"`
	Contributions []Contribution `yaml:"contributions"`

	// Text is the file as it was read.
	Text []byte `yaml:"-"`
	doc  yamlfile.Document
}

// A Host is what a manifest is checked against.
type Host struct {
	Version     string
	Permissions []string
}

// Read reads the manifest in files. Errors call its folder dir. With an error it
// returns as much as it could read.
func Read(files fs.FS, dir string, host Host) (Manifest, error) {
	m := Manifest{Enabled: true, Backup: true, Priority: 100, Version: "0.0.0"}
	name, err := find(files, dir)
	if err != nil {
		return m, err
	}
	path := filepath.Join(dir, name)
	if m.Text, err = yamlfile.ReadText(files, name, path); err != nil {
		return m, err
	}
	if m.doc, err = yamlfile.Parse(path, m.Text); err != nil {
		return m, err
	}
	if err := m.doc.Decode(&m); err != nil {
		return m, err
	}
	m.Name = cmp.Or(strings.TrimSpace(m.Name), m.ID)
	m.Description = strings.TrimSpace(m.Description)
	return m, cmp.Or(m.checkIdentity(host), m.checkEntry(), m.checkPermissions(host), m.checkConfig(), m.checkContributions())
}

func find(files fs.FS, dir string) (string, error) {
	found := slices.DeleteFunc([]string{"plugin.yaml", "plugin.yml"}, func(name string) bool {
		_, err := fs.Stat(files, name)
		return errors.Is(err, fs.ErrNotExist)
	})
	switch len(found) {
	case 0:
		return "", fmt.Errorf("%s: %w", dir, ErrMissing)
	case 2:
		return "", fmt.Errorf("%s: there is both a plugin.yaml and a plugin.yml; remove one", dir)
	}
	return found[0], nil
}

func (m Manifest) checkIdentity(host Host) error {
	switch {
	case m.ID == "":
		return m.Errorf("id", `the id is missing; add a line such as "id: my_plugin"`)
	case !validID.MatchString(m.ID):
		return m.Errorf("id", "the id %q must be 1 to 64 lower-case letters, digits, _ or -, and start with a letter or digit", m.ID)
	case m.APIVersion == 0:
		return m.Errorf("api_version", `api_version is missing; add the line "api_version: %d"`, pluginapi.Version)
	case m.APIVersion != pluginapi.Version:
		return m.Errorf("api_version", "plugin %q needs api_version %d, and this Tomo has %d", m.ID, m.APIVersion, pluginapi.Version)
	case m.RequiresTomo == "":
		return nil
	}
	needed := strings.ReplaceAll(strings.TrimSpace(m.RequiresTomo), "==", "=")
	if _, err := semver.NewVersion(needed); err == nil {
		needed = ">=" + needed
	}
	constraint, err := semver.NewConstraint(needed)
	if err != nil {
		return m.Errorf("requires_tomo", `requires_tomo must be a range such as ">=1.2, <2", not %q`, m.RequiresTomo)
	}
	if version, err := semver.NewVersion(host.Version); err != nil || !constraint.Check(version) {
		return m.Errorf("requires_tomo", "plugin %q needs Tomo %s, and this is %s", m.ID, needed, host.Version)
	}
	return nil
}

func (m Manifest) checkEntry() error {
	switch {
	case m.Entry == "" && len(m.Contributions) > 0:
	case m.Entry == "":
		return m.Errorf("entry", `the entry is missing; add a line such as "entry: %s:Init"`, strings.ReplaceAll(m.ID, "-", ""))
	case !m.Entry.valid():
		return m.Errorf("entry", `the entry must be a package and an exported function, such as "greeter:Init", not %q`, m.Entry)
	}
	return nil
}

func (m Manifest) checkPermissions(host Host) error {
	if m.Permissions == nil {
		return m.Errorf("permissions", `the permissions are missing; add a line such as "permissions: [tool]", or "permissions: []" for none`)
	}
	for i, p := range m.Permissions {
		if !slices.Contains(host.Permissions, p) {
			return m.doc.Errorf([]string{"permissions", strconv.Itoa(i)}, "unknown permission %q; %s", p, yamlfile.Suggest(p, host.Permissions))
		}
	}
	return nil
}

// Errorf returns an error at the line of a top-level key, or at the file if it
// has no such key.
func (m Manifest) Errorf(key, format string, args ...any) error {
	return m.doc.Errorf([]string{key}, format, args...)
}

// ForPlugin returns the plugin's own view of the manifest.
func (m Manifest) ForPlugin() pluginapi.Manifest {
	return pluginapi.Manifest{
		ID: m.ID, Name: m.Name, Version: m.Version, Description: m.Description,
		Priority: m.Priority, Required: m.Required, Permissions: slices.Clone(m.Permissions),
	}
}
