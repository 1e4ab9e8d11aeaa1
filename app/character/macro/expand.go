// Package macro expands the {{macros}} of character cards and lorebooks. It imports
// nothing of Tomo.
package macro

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"time"
)

// Limits that keep the work in proportion to the text.
const (
	maxNesting  = 16
	maxInserted = 1 << 20 // bytes, by all the macros of one Scope
)

// A Scope is what macros stand for. It keeps the variables that they set.
type Scope struct {
	Char, User string
	// Texts are macros, by their lower-case names, that stand for texts with macros of their own.
	Texts map[string]string

	// The rest vary from one request to the next.
	Now                time.Time
	Idle               time.Duration // since the user's message before this one
	LastUser, LastChar string
	Chance             *rand.Rand

	variables map[string]piece
	inserted  int
}

// A piece is some of an expanded text.
type piece struct {
	text   string
	varies bool // it may be otherwise in the next request
}

func join(pieces []piece) (whole piece) {
	var text strings.Builder
	for _, p := range pieces {
		text.WriteString(p.text)
		whole.varies = whole.varies || p.varies
	}
	whole.text = text.String()
	return whole
}

// Expand replaces the macros in a text. One that is unknown stays as it is written.
func (s *Scope) Expand(text string) string {
	if strings.ContainsAny(text, "{<") {
		text = join(s.pieces(text)).text
	}
	return strings.TrimSpace(text)
}

// Split expands a text, and sets apart the sentences in which something varies.
func (s *Scope) Split(text string) (still, varying string) {
	var kept, moved strings.Builder
	var sentence []piece
	end := func() {
		whole := join(sentence)
		if sentence = sentence[:0]; !whole.varies {
			kept.WriteString(whole.text)
			return
		}
		moved.WriteString(whole.text)
		if strings.HasSuffix(whole.text, "\n") && !strings.HasSuffix(kept.String(), "\n") {
			kept.WriteByte('\n')
		}
	}
	for _, p := range s.pieces(text) {
		for !p.varies {
			length := sentenceLength(p.text)
			if length == 0 {
				break
			}
			sentence, p.text = append(sentence, piece{text: p.text[:length]}), p.text[length:]
			end()
		}
		sentence = append(sentence, p)
	}
	end()
	return strings.TrimSpace(kept.String()), strings.TrimSpace(moved.String())
}

// sentenceLength is that of the first sentence with the space after it, or 0 if it does not end.
func sentenceLength(text string) int {
	for i, r := range text {
		if !strings.ContainsRune(".!?。！？\n", r) {
			continue
		}
		closed := strings.TrimLeft(text[i+len(string(r)):], `"')*」』”）`)
		if r == '\n' {
			closed = text[i+1:]
		}
		if rest := strings.TrimLeft(closed, " \n"); len(rest) < len(closed) || !strings.ContainsRune(".!?", r) {
			return len(text) - len(rest)
		}
	}
	return 0
}

// The macros that are not written in braces, and the one that reaches outside them.
var unbraced = regexp.MustCompile(`(?i)<(?:user|bot|char)>|\n*\{\{trim\}\}\n*`)

func (s *Scope) pieces(text string) []piece {
	if strings.Contains(text, "<") || strings.Contains(strings.ToLower(text), "{{trim}}") {
		text = unbraced.ReplaceAllStringFunc(text, func(found string) string {
			if found[0] != '<' {
				return ""
			}
			return "{{" + strings.Trim(found, "<>") + "}}"
		})
	}
	var pieces []piece
	var open []int // where in pieces each macro that has not been closed begins
	from := 0
	for i := 0; i+1 < len(text); i++ {
		switch pair := text[i : i+2]; {
		case pair == "{{" && !strings.HasPrefix(text[i+2:], "{") && len(open) < maxNesting:
			pieces = append(pieces, piece{text: text[from:i]}, piece{text: pair})
			open = append(open, len(pieces)-1)
		case pair == "}}" && len(open) > 0:
			start := open[len(open)-1]
			body := join(append(pieces[start+1:], piece{text: text[from:i]}))
			pieces, open = append(pieces[:start], s.evaluate(body)...), open[:len(open)-1]
		default:
			continue
		}
		i++
		from = i + 1
	}
	return append(pieces, piece{text: text[from:]})
}

// evaluate returns what the inside of a pair of braces stands for.
func (s *Scope) evaluate(body piece) []piece {
	name, argument := strings.TrimSpace(body.text), ""
	if strings.HasPrefix(name, "//") {
		return nil
	}
	if end := strings.IndexAny(name, ": "); end >= 0 {
		name, argument = name[:end], strings.TrimSpace(name[end:])
	}
	name = strings.ToLower(name)
	if text, ok := s.Texts[name]; ok && argument == "" {
		s.Texts[name] = "" // or a text that names itself would never end
		defer func() { s.Texts[name] = text }()
		return s.pieces(s.insert(text))
	}
	value, known := s.value(name, piece{argument, body.varies})
	if !known {
		return []piece{{"{{" + body.text + "}}", body.varies}}
	}
	return []piece{{s.insert(value.text), value.varies}}
}

func (s *Scope) insert(text string) string {
	if s.inserted += len(text); s.inserted > maxInserted {
		return ""
	}
	return text
}
