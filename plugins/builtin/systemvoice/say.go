package systemvoice

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tomo/pluginapi"
)

// sayListing matches a line of "say -v ?": a name, a locale and a sample.
var sayListing = regexp.MustCompile(`(?m)^(.+?)\s+([a-z]{2,3})[_-]\w+\s+#`)

func say(ctx context.Context, p phrase) ([]byte, error) {
	engine := program{name: "say", remedy: "it comes with macOS, so add /usr/bin to PATH"}
	args := []string{"--file-format=WAVE", "--data-format=LEI16@22050", "-f", "-"}
	if p.speed != 1 {
		args = append(args, "-r", p.wordsPerMinute())
	}
	if !p.usual || p.speaker != "" {
		listing, err := engine.run(ctx, "", "-v", "?")
		if err != nil {
			return nil, err
		}
		if voice := sayVoice(string(listing), p); voice != "" {
			args = append(args, "-v", voice)
		} else if !p.usual {
			return nil, fmt.Errorf("%w; add a voice for it under Spoken Content in System Settings", pluginapi.ErrLanguage)
		}
	}

	// say seeks in its output, so it cannot write to a pipe.
	dir, err := os.MkdirTemp("", "tomo-say")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	file := filepath.Join(dir, "speech.wav")
	if _, err := engine.run(ctx, p.text, append(args, "-o", file)...); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}

// sayVoice picks a voice of the phrase's language: the speaker, or else one with a
// plain name, since the robotic voices that serve many languages carry each in brackets.
func sayVoice(listing string, p phrase) (name string) {
	for _, line := range sayListing.FindAllStringSubmatch(listing, -1) {
		switch {
		case line[2] != p.language:
		case p.speaker != "" && strings.HasPrefix(strings.ToLower(line[1]), strings.ToLower(p.speaker)):
			return line[1]
		case !p.usual && (name == "" || strings.Contains(name, "(")):
			name = line[1]
		}
	}
	return name
}
