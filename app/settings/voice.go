package settings

import "fmt"

// The bounds of the numbers in a Voice and a Listening.
const (
	MinSpeed, MaxSpeed     = 0.5, 2
	MaxPause               = 10
	MinLongest, MaxLongest = 5, 300
)

// Voice says whether replies are spoken, and how.
type Voice struct {
	Enabled bool `yaml:"enabled"`
	// Muted is silence for a while. Unlike Enabled, it changes nothing that the model is told.
	Muted bool   `yaml:"muted,omitempty"`
	Name  string `yaml:"name"`
	// Volume is a percentage, and Speed a multiple of the voice's own pace.
	Volume int     `yaml:"volume"`
	Speed  float64 `yaml:"speed"`
	// Device is empty for the system's choice.
	Device string `yaml:"device,omitempty"`
	// Decided is set once the user has said whether they want speech.
	Decided bool `yaml:"decided,omitempty"`
}

// Audible reports whether replies are to be heard now.
func (v Voice) Audible() bool { return v.Enabled && !v.Muted }

// Listening says how the user's speech becomes text.
type Listening struct {
	// Recognizer is empty until the user has chosen one.
	Recognizer string `yaml:"recognizer"`
	// Device is empty for the system's choice, and Language for the recognizer's guess.
	Device   string `yaml:"device,omitempty"`
	Language string `yaml:"language,omitempty"`
	// Pause is the seconds of silence that end a recording, or 0 if none does.
	Pause float64 `yaml:"pause"`
	// Longest is the seconds after which it ends anyway.
	Longest float64 `yaml:"longest"`
}

func defaultVoice() Voice         { return Voice{Name: "system", Volume: 80, Speed: 1} }
func defaultListening() Listening { return Listening{Pause: 1.5, Longest: 60} }

func (v *Voice) check() error {
	if err := between("the voice's volume", float64(v.Volume), 0, 100); err != nil {
		return err
	}
	return between("the voice's speed", v.Speed, MinSpeed, MaxSpeed)
}

func (l *Listening) check() error {
	if err := between("the seconds of pause that end listening", l.Pause, 0, MaxPause); err != nil {
		return err
	}
	return between("the seconds of the longest recording", l.Longest, MinLongest, MaxLongest)
}

func between(what string, value, least, most float64) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s must be between %v and %v, not %v", what, least, most, value)
}
