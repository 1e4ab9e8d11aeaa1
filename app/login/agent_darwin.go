package login

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
)

// launchAgent abandons its process group, or launchd would end a program that restarts itself.
const launchAgent = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>Label</key><string>%s</string>
	<key>ProgramArguments</key><array>%s</array>
	<key>RunAtLoad</key><true/>
	<key>AbandonProcessGroup</key><true/>
	<key>LimitLoadToSessionType</key><string>Aqua</string>
	<key>ProcessType</key><string>Interactive</string>
</dict>
</plist>
`

func (i Item) path() (string, error) {
	home, err := os.UserHomeDir()
	return filepath.Join(home, "Library", "LaunchAgents", i.ID+".plist"), err
}

func (i Item) entry() string {
	var words strings.Builder
	for _, word := range i.Command {
		words.WriteString("<string>" + html.EscapeString(word) + "</string>")
	}
	return fmt.Sprintf(launchAgent, html.EscapeString(i.ID), &words)
}

func (i Item) startedBy(entry string) bool { return entry == i.entry() }
