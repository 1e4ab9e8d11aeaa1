package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tomo/app"
	"tomo/app/settings"
	"tomo/app/yamlfile"
	"tomo/pluginapi"
	"tomo/tts/audio"
)

// What stands for an empty setting on the command line.
const (
	systemChoice = "default"
	noRecognizer = "none"
	anyLanguage  = "auto"
)

func (s *session) voiceCommand() *cobra.Command {
	change := func(use, short string, f func(*settings.Voice)) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: s.opened(func(_ context.Context, a *app.App, _ []string) error {
			return a.ChangeVoice(f)
		})}
	}
	trust := func(use, short string, trusted bool) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: s.opened(func(_ context.Context, a *app.App, _ []string) error {
			return a.TrustVoiceModels(a.Character(), trusted)
		})}
	}
	cmd := group("voice", "Show and change how Tomo speaks and listens",
		change("on", "Speak replies aloud", func(v *settings.Voice) { v.Enabled, v.Muted = true, false }),
		change("off", "Do not speak replies", func(v *settings.Voice) { v.Enabled, v.Decided = false, true }),
		change("mute", "Be silent for now", func(v *settings.Voice) { v.Muted = true }),
		change("unmute", "Be heard again", func(v *settings.Voice) { v.Muted = false }),
		trust("trust", "Let the server load this character's trained models, which can run programs there", true),
		trust("distrust", "Speak without this character's trained models", false),
		&cobra.Command{Use: "list", Short: "List the voices, recognizers and sound devices", Args: cobra.NoArgs, RunE: s.loaded(s.listVoices)},
		&cobra.Command{Use: "set KEY VALUE", Short: "Change one of the settings that tomo voice shows", Args: cobra.ExactArgs(2), RunE: s.loaded(setVoice),
			Example: "  tomo voice set volume 50\n  tomo voice set recognizer whisper"},
		&cobra.Command{Use: "test [VOICE]", Short: "Say the start of the character's greeting", Args: cobra.MaximumNArgs(1),
			RunE: s.loaded(func(ctx context.Context, a *app.App, args []string) error { return a.TestVoice(ctx, cmp.Or(args...)) })},
	)
	cmd.RunE = s.opened(s.showVoice)
	return cmd
}

// A voiceSetting is a line of the Voice page.
type voiceSetting struct {
	key, value, meaning string
	set                 func(text string) error
}

func voiceSettings(a *app.App) []voiceSetting {
	v, l := a.Settings().Voice, a.Settings().Listening
	provided := func(kind pluginapi.Surface) func() ([]string, error) {
		return func() ([]string, error) { return a.Catalog().Names(kind), nil }
	}
	devices := func(d audio.Direction) func() ([]string, error) {
		return func() ([]string, error) { return a.Devices(d) }
	}
	return []voiceSetting{
		{"voice", v.Name, "for a character with none of its own", setName("", provided(pluginapi.SurfaceVoice), func(name string) error {
			return a.ChangeVoice(func(v *settings.Voice) { v.Name = name })
		})},
		{"volume", strconv.Itoa(v.Volume), "from 0 to 100", setNumber(func(n float64) error {
			return a.ChangeVoice(func(v *settings.Voice) { v.Volume = int(math.Round(n)) })
		})},
		{"speed", fmt.Sprint(v.Speed), "from 0.5 to 2", setNumber(func(n float64) error {
			return a.ChangeVoice(func(v *settings.Voice) { v.Speed = n })
		})},
		{"output", cmp.Or(v.Device, systemChoice), "the sound device", setName(systemChoice, devices(audio.Output), func(name string) error {
			return a.ChangeVoice(func(v *settings.Voice) { v.Device = name })
		})},
		{"recognizer", cmp.Or(l.Recognizer, noRecognizer), "what turns your speech into text", setName(noRecognizer, provided(pluginapi.SurfaceRecognizer), func(name string) error {
			return a.ChangeListening(func(l *settings.Listening) { l.Recognizer = name })
		})},
		{"microphone", cmp.Or(l.Device, systemChoice), "what hears you", setName(systemChoice, devices(audio.Input), func(name string) error {
			return a.ChangeListening(func(l *settings.Listening) { l.Device = name })
		})},
		{"language", cmp.Or(l.Language, anyLanguage), "the one that you speak, such as en", func(text string) error {
			return a.ChangeListening(func(l *settings.Listening) { l.Language = text })
		}},
		{"pause", fmt.Sprint(l.Pause), "seconds of silence that end a recording; 0 for never", setNumber(func(n float64) error {
			return a.ChangeListening(func(l *settings.Listening) { l.Pause = n })
		})},
		{"longest", fmt.Sprint(l.Longest), "seconds after which it ends anyway", setNumber(func(n float64) error {
			return a.ChangeListening(func(l *settings.Listening) { l.Longest = n })
		})},
	}
}

func setNumber(set func(float64) error) func(string) error {
	return func(text string) error {
		n, err := strconv.ParseFloat(strings.TrimRight(text, "%xs"), 64)
		if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return fmt.Errorf("%q is not a number", text)
		}
		return set(n)
	}
}

// setName takes one of the names on offer, or else blank, if there is one, for "".
func setName(blank string, offered func() ([]string, error), set func(string) error) func(string) error {
	return func(text string) error {
		if blank != "" && (text == blank || text == "") {
			return set("")
		}
		names, err := offered()
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, text) }); i >= 0 {
			return set(names[i])
		}
		return fmt.Errorf("there is no %q; %s", text, yamlfile.Suggest(text, names))
	}
}

func setVoice(_ context.Context, a *app.App, args []string) error {
	var keys []string
	for _, setting := range voiceSettings(a) {
		if keys = append(keys, setting.key); setting.key == args[0] {
			return setting.set(args[1])
		}
	}
	return fmt.Errorf("there is no setting %q; %s", args[0], yamlfile.Suggest(args[0], keys))
}

func (s *session) showVoice(_ context.Context, a *app.App, _ []string) error {
	switch chosen := a.Settings().Voice; {
	case !chosen.Enabled:
		s.term.say("Speech is off.")
	case chosen.Muted:
		s.term.say("Speech is muted.")
	default:
		s.term.say(fmt.Sprintf("%s speaks with the voice %s.", a.Character().Name, a.VoiceName()))
	}
	if models := strings.Join(a.Character().Voice.Models(), ", "); a.VoiceModelsTrusted() {
		s.term.say("Trusted models: " + models)
	} else if models != "" {
		s.term.say("Models that are not loaded until tomo voice trust: " + models)
	}
	rows := [][]string{{"KEY", "VALUE", "MEANING"}}
	for _, setting := range voiceSettings(a) {
		rows = append(rows, []string{setting.key, setting.value, setting.meaning})
	}
	s.term.out.table(rows)
	return nil
}

func (s *session) listVoices(_ context.Context, a *app.App, _ []string) error {
	rows := [][]string{{"KIND", "NAME", "PLUGIN"}}
	for _, kind := range []pluginapi.Surface{pluginapi.SurfaceVoice, pluginapi.SurfaceRecognizer} {
		for _, name := range a.Catalog().Names(kind) {
			rows = append(rows, []string{string(kind), name, a.PluginOf(kind, name)})
		}
	}
	for direction, kind := range []string{audio.Output: "output", audio.Input: "microphone"} {
		names, err := a.Devices(audio.Direction(direction))
		if err != nil {
			s.term.note("%v", err)
		}
		for _, name := range names {
			rows = append(rows, []string{kind, name, ""})
		}
	}
	s.term.out.table(rows)
	return nil
}
