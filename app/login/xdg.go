//go:build !windows && !darwin

package login

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func (i Item) path() (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "autostart", i.ID+".desktop"), err
}

func (i Item) entry() string {
	return "[Desktop Entry]\nType=Application\nName=" + i.Name + "\n" + i.exec() + "\nTerminal=false\n"
}

// exec escapes twice, as the Desktop Entry Specification has it: for the quotes, and
// then as any string.
func (i Item) exec() string {
	escape := strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", `$`, `\\$`, `%`, `%%`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
	words := make([]string, len(i.Command))
	for n, word := range i.Command {
		words[n] = `"` + escape.Replace(word) + `"`
	}
	return "Exec=" + strings.Join(words, " ")
}

// startedBy allows for a desktop's own settings, which switch an entry off by a key.
func (i Item) startedBy(entry string) bool {
	lines := strings.Split(entry, "\n")
	return slices.Contains(lines, i.exec()) && !slices.Contains(lines, "Hidden=true") && !slices.Contains(lines, "X-GNOME-Autostart-enabled=false")
}
