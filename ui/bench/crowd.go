package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// crowded follows the name of a row that was measured with crowd's arguments.
const crowded = ", 20 plugins"

// crowd returns the arguments that give Tomo every built-in and 20 interpreted plugins:
// the examples that leave the window as it is, and small ones for the rest.
func (l *lab) crowd() ([]string, error) {
	examples := []string{"blob", "greeter", "mood", "usage"}
	dir, err := l.writeSmallPlugins(20 - len(examples))
	if err != nil {
		return nil, err
	}
	args := []string{"--home", filepath.Join(l.dir, "crowd"), "--plugins", dir}
	for _, id := range append(examples, "browser") {
		if _, err := l.timeCommand(id, append(args, "plugin", "enable", id)...)(); err != nil {
			return nil, err
		}
	}
	list, err := l.command(l.tomo, append(args, "plugin", "list")...).Output()
	for line := range strings.Lines(string(list)) {
		if strings.Contains(line, " builtin ") && !strings.Contains(line, " enabled ") {
			return nil, fmt.Errorf("a built-in is not on: %s", line)
		}
	}
	return args, err
}
