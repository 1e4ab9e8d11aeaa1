package settings

// Voice says whether replies are spoken, and by which voice.
type Voice struct {
	Enabled bool   `yaml:"enabled"`
	Name    string `yaml:"name"`
}

// Listening says how the user's speech becomes text.
type Listening struct {
	Recognizer string `yaml:"recognizer"`
}

func defaultVoice() Voice         { return Voice{Name: "system"} }
func defaultListening() Listening { return Listening{} }

func (v *Voice) check() error     { return nil }
func (l *Listening) check() error { return nil }
