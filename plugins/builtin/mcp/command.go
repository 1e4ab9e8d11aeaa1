package mcp

import (
	"errors"
	"fmt"
	"strings"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/realpath"
)

const usage = "list | import FILE | remove NAME | enable NAME | disable NAME | restart NAME"

// A command is /mcp.
type command struct{ roster *roster }

func (c command) declare() pluginapi.Command {
	return pluginapi.Command{Name: "mcp", Usage: usage, Description: "Manage MCP servers", Run: c.run, Complete: c.complete}
}

func (c command) run(args string) (string, error) {
	verb, rest, _ := strings.Cut(args, " ")
	rest = unquote(strings.TrimSpace(rest))
	switch {
	case rest == "" && (verb == "" || verb == "list"):
		return c.list()
	case rest == "":
	case verb == "import":
		return c.importFile(rest)
	case verb == "remove":
		return "Removed " + rest + ".", c.roster.remove(rest)
	case verb == "enable":
		return "Switched " + rest + " on.", c.roster.turn(rest, true)
	case verb == "disable":
		return "Switched " + rest + " off.", c.roster.turn(rest, false)
	case verb == "restart":
		st, err := c.roster.restart(rest, restartWait)
		if err == nil && st.failed {
			err = errors.New(rest + ": " + st.text)
		}
		return rest + ": " + st.text, err
	}
	return "", errors.New("write /mcp " + usage)
}

// unquote takes off the quotes that a terminal or a file manager puts around a path.
func unquote(text string) string {
	if n := len(text); n > 1 && text[0] == text[n-1] && strings.ContainsAny(text[:1], `"'`) {
		return text[1 : n-1]
	}
	return text
}

func (c command) list() (string, error) {
	entries, err := c.roster.list()
	if err != nil {
		return "", err
	}
	if len(entries) == 0 {
		return "You have no MCP servers. Import the file of another app, or paste it in this plugin's settings.", nil
	}
	var lines []string
	for _, e := range entries {
		lines = append(lines, fmt.Sprintf("%s (%s): %s", e.name, e.about(), strings.ReplaceAll(e.state().text, "\n", "\n    ")))
	}
	return strings.Join(lines, "\n"), nil
}

func (c command) importFile(path string) (string, error) {
	if strings.HasPrefix(path, "{") { // which may hold keys, and so is not repeated
		return "", errors.New("import takes the name of a file; paste JSON in this plugin's settings")
	}
	path = realpath.Expand(path)
	document, err := readDocument(path)
	if err != nil {
		return "", fmt.Errorf("%s cannot be read: %w", path, err)
	}
	return c.roster.add(document)
}

func (c command) complete(args string) (lines []string) {
	verb, _, named := strings.Cut(args, " ")
	if !named {
		return []string{"list", "import ", "remove ", "enable ", "disable ", "restart "}
	}
	entries, _ := c.roster.list() // running the command says what is wrong
	for _, e := range entries {
		if verb == "restart" || e.plugin == "" && verb != "import" && verb != "list" {
			lines = append(lines, verb+" "+e.name)
		}
	}
	return lines
}
