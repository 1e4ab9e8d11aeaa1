package memory

import (
	"errors"
	"fmt"
	"strings"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/excerpt"
)

const (
	usage = "list [WORDS] | archive [WORDS] | show ID | add TOPIC: TEXT | edit [ID] [TOPIC:] TEXT | " +
		"pin ID | unpin ID | forget ID | restore ID | delete ID"
	mostListed = 30
)

// A command is /memory.
type command struct{ *library }

func (c command) declare() pluginapi.Command {
	return pluginapi.Command{
		Name: "memory", Usage: "[list | archive | show | add | edit | pin | unpin | forget | restore | delete]",
		Description: "See and change what is remembered", Run: c.run, Complete: c.complete,
	}
}

func (c command) run(args string) (string, error) {
	s := c.current()
	verb, rest, _ := strings.Cut(args, " ")
	switch rest = strings.TrimSpace(rest); {
	case verb == "" || verb == "list" || verb == "search" || verb == "archive":
		return s.list(rest, verb == "archive")
	case rest == "":
	case verb == "show":
		return s.show(rest)
	case verb == "add":
		return s.add("", rest, false)
	case verb == "edit":
		return s.rewrite(rest)
	case verb == "pin" || verb == "unpin":
		return s.pin(rest, verb == "pin")
	case verb == "forget":
		return s.forget(rest)
	case verb == "restore":
		return s.restore(rest)
	case verb == "delete":
		_, archived, err := s.locate(rest)
		if err != nil {
			return "", err
		}
		return s.delete(rest, archived)
	}
	return "", errors.New("write /memory " + usage)
}

func (s *shelf) list(query string, archived bool) (string, error) {
	b, err := s.book(archived)
	if err != nil {
		return "", err
	}
	facts := b.browse(query)
	lines := []string{s.count(b, len(facts), archived)}
	for _, f := range facts[:min(len(facts), mostListed)] {
		lines = append(lines, fmt.Sprintf("[%s] %s", f.id(), label(f)))
	}
	if len(facts) > mostListed {
		lines = append(lines, fmt.Sprintf("And %d more; add words to narrow the list.", len(facts)-mostListed))
	}
	return strings.Join(lines, "\n"), nil
}

// rewrite takes "ID TEXT", "ID TOPIC: TEXT" or "TOPIC: TEXT".
func (s *shelf) rewrite(line string) (string, error) {
	id, rest, _ := strings.Cut(line, " ")
	if topic, text := splitTopic(line); topic != "" && !isID(id) {
		return s.edit(topic, "", text, nil)
	}
	topic, text := splitTopic(strings.TrimSpace(rest))
	return s.edit(id, topic, text, nil)
}

// locate looks among the live facts, and then in the archive.
func (s *shelf) locate(name string) (f fact, archived bool, err error) {
	b, err := s.book(false)
	if archived = err == nil && len(b.named(name)) == 0; archived {
		b, err = s.book(true)
	}
	if err == nil {
		f, err = b.find(name)
	}
	return f, archived, err
}

func (s *shelf) show(name string) (string, error) {
	f, _, err := s.locate(name)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("[%s] %s\n%s", f.id(), excerpt.Words(f.String()), origin(s.host, f)), nil
}

func (c command) complete(args string) (lines []string) {
	verb, _, named := strings.Cut(args, " ")
	if !named {
		return []string{"list ", "archive ", "show ", "add ", "edit ", "pin ", "unpin ", "forget ", "restore ", "delete "}
	}
	b, err := c.current().book(verb == "restore")
	if err != nil || verb == "list" || verb == "archive" || verb == "add" {
		return nil
	}
	for _, f := range b.browse("") {
		line := verb + " " + f.name()
		if verb == "edit" {
			line = "edit " + f.id() + " " + f.String()
		}
		if strings.HasPrefix(line, args) {
			if lines = append(lines, line); len(lines) == mostListed {
				break
			}
		}
	}
	return lines
}
