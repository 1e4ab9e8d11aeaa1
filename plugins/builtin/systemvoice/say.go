package systemvoice

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// sayListing matches a line of "say -v ?": a name, a locale and a sample.
var sayListing = regexp.MustCompile(`(?m)^(.+?)\s+([a-z]{2,3})[_-]\w+\s+#`)

func say(ctx context.Context, p phrase) ([]byte, error) {
	engine := program{name: "say", remedy: "it comes with macOS, so add /usr/bin to PATH"}
	args := []string{"--file-format=WAVE", "--data-format=LEI16@22050", "-f", "-"}
	if !p.latin {
		listing, err := engine.run(ctx, "", "-v", "?")
		voice := sayVoice(string(listing), p.language)
		if err != nil || voice == "" {
			return nil, err
		}
		args = append(args, "-v", voice)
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

// sayVoice picks a voice for language. It prefers a plain name, since the
// robotic voices that serve many languages carry each one in brackets.
func sayVoice(listing, language string) (name string) {
	for _, line := range sayListing.FindAllStringSubmatch(listing, -1) {
		if line[2] == language {
			name = line[1]
			if !strings.Contains(name, "(") {
				break
			}
		}
	}
	return name
}
