package character

// Colors are a character's own, each as #rrggbb. One that is empty follows from Accent.
type Colors struct {
	Accent string `yaml:"accent,omitempty"`
	Text   string `yaml:"text,omitempty"`
	Muted  string `yaml:"muted,omitempty"`
	Page   string `yaml:"page,omitempty"`
	Bubble string `yaml:"bubble,omitempty"`
	Input  string `yaml:"input,omitempty"`
	Border string `yaml:"border,omitempty"`
}
