// Package toast words a system notification so that it stays text. Fyne hands a title and
// a body on as they are, to a script on Windows and as markup on Linux.
package toast

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"tomo/chat"
	"tomo/pluginapi"
)

// longest is in characters. No system shows more.
const longest = 300

// Literal returns what to give Fyne, on a GOOS, for a title and a body to be shown as they are.
func Literal(system, title, body string) (string, string) {
	title, body = chat.Clip(pluginapi.Visible(title), longest), chat.Clip(pluginapi.Visible(body), longest)
	switch system {
	case "windows":
		return forPowerShell(title), forPowerShell(body)
	case "darwin":
		return title, body
	}
	return title, strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(body)
}

// forPowerShell is for the inside of double quotes. Fyne escapes by Go's rules, which mean
// nothing there: a dollar sign would start a command, and a curly quote end the string.
func forPowerShell(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		if r := rune(unit); r >= ' ' && r <= '~' && !strings.ContainsRune("$`\"\\", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "$([char]%d)", unit)
		}
	}
	return out.String()
}
