// Package settings holds the user's choices, in one YAML file that is safe to
// edit by hand and to share between a desktop and a terminal.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"tomo/app/yamlfile"
	"tomo/chat"
	"tomo/pluginapi"
)

// Settings is the content of the file.
type Settings struct {
	Character string `yaml:"character"`
	Model     Model  `yaml:"model"`
	// Profiles are saved models. Vision and Background name those for pictures and for
	// plugins' own work; where one is empty, Model serves.
	Profiles   map[string]Model `yaml:"profiles,omitempty"`
	Vision     string           `yaml:"vision,omitempty"`
	Background string           `yaml:"background,omitempty"`
	// Proxy stands in for the environment's, on the way to model servers.
	Proxy string `yaml:"proxy,omitempty"`
	// Agent is the one that the user talks to, and Agents are those that they have defined.
	Agent  string  `yaml:"agent"`
	Agents []Agent `yaml:"agents,omitempty"`
	// Approval says which tools run unasked, and Always lists the user's exceptions.
	Approval chat.Mode    `yaml:"approval"`
	Always   []chat.Grant `yaml:"always,omitempty"`
	// Workspace lists the folders that agents may work in.
	Workspace []string `yaml:"workspace,omitempty"`
	Sandbox   string   `yaml:"sandbox"`

	// UserName is what a character's card calls the user.
	UserName   string     `yaml:"user_name,omitempty"`
	Appearance Appearance `yaml:"appearance"`
	Voice      Voice      `yaml:"voice"`
	Listening  Listening  `yaml:"listening"`
	Place      *Place     `yaml:"place,omitempty,flow"`
	// TrustedVoices has, by a character's id, the fingerprint of the voice models that the user has agreed to.
	TrustedVoices map[string]string `yaml:"trusted_voices,omitempty"`
	// IdleAfter is how many seconds pass before plugins hear that the user is idle.
	IdleAfter float64 `yaml:"idle_after"`
	// Plugins is keyed by a plugin's path, or by "builtin:", "example:" or "user:"
	// and its folder's name.
	Plugins map[string]Plugin `yaml:"plugins,omitempty"`
}

// Model says which model answers. Its key is kept apart.
type Model struct {
	Provider string `yaml:"provider"`
	BaseURL  string `yaml:"base_url"`
	Name     string `yaml:"name"`
	// Patience is how many seconds the server may stay silent.
	Patience float64 `yaml:"patience"`
	// Window is how many tokens the model can hold.
	Window int `yaml:"window"`
	// Embedding names the server's model for embeddings, if it has one.
	Embedding string `yaml:"embedding,omitempty"`
}

// Place is where on the screen the character stands.
type Place struct {
	X int `yaml:"x"`
	Y int `yaml:"y"`
}

// Plugin is what the user has decided about one plugin folder.
type Plugin struct {
	Enabled  *bool    `yaml:"enabled,omitempty"`  // nil leaves it to the manifest
	Priority *int     `yaml:"priority,omitempty"` // likewise
	Allowed  *Consent `yaml:"allowed,omitempty"`
	// Settled is set once the plugin has run. It then wins a collision with one
	// that has not.
	Settled bool `yaml:"settled,omitempty"`
	// Protects is set if it last ran as a guard or a transform, and Quarantined if it is
	// off because it crashed Tomo.
	Protects    bool `yaml:"protects,omitempty"`
	Quarantined bool `yaml:"quarantined,omitempty"`
}

// Consent is what the user saw when allowing a folder.
type Consent struct {
	ID          string   `yaml:"id"`
	Permissions []string `yaml:"permissions,flow"`
	Reach       []string `yaml:"reach,flow"`
	// Required and Priority stand in for a manifest that can no longer be read.
	Required bool `yaml:"required,omitempty"`
	Priority int  `yaml:"priority"`
}

// Defaults returns the settings of a new user.
func Defaults() Settings {
	return Settings{
		Character:     "tomo",
		Model:         Model{Provider: "openai", Patience: 120, Window: 128_000},
		Agent:         pluginapi.MainAgent,
		Approval:      chat.ModeAsk,
		Sandbox:       "local",
		Voice:         defaultVoice(),
		Listening:     defaultListening(),
		Appearance:    defaultAppearance(),
		IdleAfter:     300,
		TrustedVoices: map[string]string{},
		Plugins:       map[string]Plugin{},
	}
}

func (s *Settings) check(path string) error {
	if s.Plugins == nil {
		s.Plugins = map[string]Plugin{}
	}
	if s.TrustedVoices == nil {
		s.TrustedVoices = map[string]string{}
	}
	if s.IdleAfter <= 0 || s.IdleAfter > 86400 {
		return fmt.Errorf("%s: idle_after must be between 0 and 86400 seconds, not %v", path, s.IdleAfter)
	}
	if err := s.Model.check(); err != nil {
		return fmt.Errorf("%s: the model's %w", path, err)
	}
	if err := cmp.Or(s.Appearance.check(), s.Voice.check(), s.Listening.check()); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for name, profile := range s.Profiles {
		usual := Defaults().Model
		profile.Provider, profile.Patience, profile.Window = cmp.Or(profile.Provider, usual.Provider), cmp.Or(profile.Patience, usual.Patience), cmp.Or(profile.Window, usual.Window)
		if err := profile.check(); err != nil {
			return fmt.Errorf("%s: in the profile %q, the %w", path, name, err)
		}
		s.Profiles[name] = profile
	}
	for _, name := range []string{s.Vision, s.Background} {
		if _, ok := s.Profiles[name]; !ok && name != "" {
			return fmt.Errorf("%s: there is no profile %q; %s", path, name, yamlfile.Suggest(name, slices.Collect(maps.Keys(s.Profiles))))
		}
	}
	mode, err := ParseMode(string(s.Approval))
	if s.Approval = mode; err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (m Model) check() error {
	switch {
	case m.Patience <= 0 || m.Patience > 3600:
		return fmt.Errorf("patience must be between 0 and 3600 seconds, not %v", m.Patience)
	case m.Window < 1000:
		return fmt.Errorf("window must be at least 1000 tokens, not %d", m.Window)
	}
	return nil
}

// ParseMode reads an approval mode as people write it.
func ParseMode(text string) (chat.Mode, error) {
	var names []string
	letters := strings.NewReplacer("-", "", "_", "", " ", "").Replace
	for _, mode := range chat.Modes() {
		if names = append(names, string(mode)); strings.EqualFold(letters(text), letters(string(mode))) {
			return mode, nil
		}
	}
	return chat.ModeAsk, fmt.Errorf("there is no approval mode %q; %s", text, yamlfile.Suggest(text, names))
}

// A File is the settings file and its last known content.
type File struct {
	path string

	mu      sync.Mutex
	current Settings
	err     error
	stamp   yamlfile.Stamp
}

// Open reads the file. If it cannot, the defaults stand in and Err says why.
func Open(path string) *File {
	f := &File{path: path, current: Defaults()}
	f.Reload()
	return f
}

// Reload picks up what another process or an editor has saved. If the file cannot
// be read, the last good settings stay and Err says why.
func (f *File) Reload() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.stamp.Moved(f.path) && f.err == nil {
		return
	}
	read := Defaults()
	if f.err = errors.Join(yamlfile.Load(f.path, &read), read.check(f.path)); f.err == nil {
		f.current = read
	}
}

// Get returns the settings. Callers must not change the map in them.
func (f *File) Get() Settings {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.current
}

// Err reports why the file could not be read.
func (f *File) Err() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.err
}

// Update applies change to the file as it is now, so that it undoes nothing that
// another process or an editor has saved. It never replaces an unreadable file.
func (f *File) Update(change func(*Settings)) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	next := Defaults()
	err := yamlfile.Update(f.path, &next, func() error {
		if err := next.check(f.path); err != nil {
			return err
		}
		change(&next)
		return next.check(f.path)
	})
	if err == nil {
		f.current, f.err = next, nil
	}
	return err
}
