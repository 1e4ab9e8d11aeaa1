package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tomo/app/lang"
	"tomo/app/yamlfile"
)

// System leaves the theme or the language to the operating system.
const System = "system"

// The themes besides [System].
const (
	ThemeLight = "light"
	ThemeDark  = "dark"
)

// The kinds of window besides [System], which floats unless the window manager tiles.
const (
	WindowFloating = "floating"
	WindowOrdinary = "ordinary"
)

// The range of Appearance.Scale.
const (
	LeastScale = 0.5
	MostScale  = 2.0
)

// Appearance is how the desktop looks.
type Appearance struct {
	Language string `yaml:"language"`
	Theme    string `yaml:"theme"`
	// CharacterColors lets a character's own colours into the theme.
	CharacterColors bool `yaml:"character_colors"`
	// Scale is the character's size, as a multiple of its own.
	Scale         float64 `yaml:"scale"`
	Window        string  `yaml:"window"`
	OnTop         bool    `yaml:"on_top"`
	ReducedMotion bool    `yaml:"reduced_motion"`
	// BubbleSeconds is how long the bubble stays once it could have been read. Zero keeps it.
	BubbleSeconds float64 `yaml:"bubble_seconds"`
}

func defaultAppearance() Appearance {
	return Appearance{Language: System, Theme: System, CharacterColors: true, Scale: 1, Window: System, OnTop: true, BubbleSeconds: 30}
}

func (a *Appearance) check() error {
	language, known := lang.Match(a.Language)
	switch {
	case !known && language != System:
		return fmt.Errorf("language must be system, en, zh or ja, not %q", a.Language)
	case !(a.Scale >= LeastScale && a.Scale <= MostScale):
		return fmt.Errorf("scale must be between %v and %v, not %v", LeastScale, MostScale, a.Scale)
	case !(a.BubbleSeconds >= 0 && a.BubbleSeconds <= 3600):
		return fmt.Errorf("bubble_seconds must be between 0 and 3600, not %v", a.BubbleSeconds)
	}
	a.Language = language
	return cmp.Or(oneOf("theme", &a.Theme, System, ThemeLight, ThemeDark), oneOf("window", &a.Window, System, WindowFloating, WindowOrdinary))
}

// oneOf takes a choice in any letter case.
func oneOf(name string, value *string, choices ...string) error {
	if *value = strings.ToLower(strings.TrimSpace(*value)); !slices.Contains(choices, *value) {
		return fmt.Errorf("%s cannot be %q; %s", name, *value, yamlfile.Suggest(*value, choices))
	}
	return nil
}
