package instance

import "fmt"

// Translate words one of the plugin's texts in the interface's language.
func (in *Instance) Translate(text string) string { return in.host.Services.Translate(text) }

func (c pluginContext) Language() string { return c.in.host.Services.Language() }

func (c pluginContext) Translate(text string, args ...any) string {
	if text = c.in.Translate(text); len(args) == 0 {
		return text
	}
	return fmt.Sprintf(text, args...)
}
