package skills

import (
	"fmt"
	"strings"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/excerpt"
)

const partLength = 40_000

type loadArgs struct {
	Name   string `json:"name,omitempty"`
	File   string `json:"file,omitempty" jsonschema:"a path in its folder"`
	Offset int    `json:"offset,omitempty"`
}

func (c catalogue) loadTool() pluginapi.Tool {
	return pluginapi.Tool{
		Name:        "skill",
		Description: "Load a skill's instructions, or another of its files.",
		Group:       "skills",
		Risk:        pluginapi.RiskLow,
		Effect:      pluginapi.EffectRead,
		Handler:     c.load,
	}
}

func (c catalogue) load(args loadArgs) (string, error) {
	if args.Name == "" && args.File == "" {
		return part(c.lines(maxDescription), args.Offset)
	}
	s, err := c.find(args.Name)
	if err != nil {
		return "", err
	}
	var text string
	err = s.use(func(f folder) (err error) {
		if args.File == "" {
			text, err = s.instructions(f)
		} else if text, err = f.text(args.File); err != nil {
			err = fmt.Errorf("%q cannot be read: %w. %s", args.File, err, contents(f))
		}
		return err
	})
	if err != nil {
		return "", fmt.Errorf("skill %q: %w", s.name, err)
	}
	return part(text, args.Offset)
}

func (s *skill) instructions(f folder) (string, error) {
	_, body, err := s.read(f)
	text := fmt.Sprintf("The skill %q, from %s:\n\n%s", s.name, s.place(), body)
	if len(f.list()) > 0 {
		text += "\n\n---\n" + contents(f) + "\nRead one by giving skill its path as file. Run a script with the tool skill_script."
	}
	return text, err
}

func contents(f folder) string {
	names := f.list()
	if names == nil {
		return "The skill has no other files."
	}
	return "The skill's other files: " + strings.Join(names, ", ")
}

// part returns what fits in a result, from a byte offset.
func part(text string, offset int) (string, error) {
	if offset < 0 || offset > 0 && offset >= len(text) {
		return "", fmt.Errorf("the offset %d is outside the text, which has %d bytes", offset, len(text))
	}
	start, end := excerpt.Part(text, offset, partLength)
	if end == len(text) {
		return text[start:], nil
	}
	return fmt.Sprintf("%s\n\n[Bytes %d to %d of %d. To read on, call again with offset %[3]d.]", text[start:end], start, end, len(text)), nil
}
