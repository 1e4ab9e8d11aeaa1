package character

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"
)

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

func (c *Colors) check(fault blame) error {
	for _, field := range []struct {
		key   string
		value *string
	}{
		{"accent", &c.Accent}, {"text", &c.Text}, {"muted", &c.Muted}, {"page", &c.Page},
		{"bubble", &c.Bubble}, {"input", &c.Input}, {"border", &c.Border},
	} {
		if parsed, ok := ParseColor(*field.value); ok {
			*field.value = FormatColor(parsed)
		} else if *field.value != "" {
			return fault([]string{"colors", field.key}, `a colour is six hex digits in quotes, such as "#d55b91", not %q`, *field.value)
		}
	}
	return nil
}

// ParseColor reads six hex digits, or three, with or without a # before them.
func ParseColor(text string) (c color.NRGBA, ok bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	n, err := strconv.ParseUint(digits, 16, 24)
	return color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: 255}, err == nil && len(digits) == 6
}

// FormatColor writes a colour as #rrggbb.
func FormatColor(c color.Color) string {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	return fmt.Sprintf("#%02x%02x%02x", n.R, n.G, n.B)
}
