package memory

import (
	"fmt"
	"slices"
	"strings"

	"tomo/plugins/builtin/internal/excerpt"
)

const (
	commentStart = "<!--"
	commentEnd   = "-->"
	noteStart    = commentStart + " from "

	profileHeading = "# Profile\n\n"
	factsHeading   = "# Facts\n\n"
)

// A document is a Markdown text in which each list item, or other line of prose, is a
// fact. It never changes, and its edits keep every line that they are not about.
type document struct {
	text  string
	facts []fact

	profileEnd    int // where a fact joins the profile; 0 if there is no such heading
	endsInProfile bool
}

// parse goes line by line, not by CommonMark, in which lines that a user types with no
// bullets would run together as one fact.
func parse(text string) *document {
	d := &document{text: text, facts: make([]fact, 0, strings.Count(text, "\n")+1)}
	profileLevel := 0
	for start := frontMatter(text); start < len(text); {
		line, end := lineAt(text, start)
		item, bulleted := cutBullet(line)
		level, title := 0, ""
		if !bulleted {
			next, _ := lineAt(text, end)
			level, title = heading(line, next)
		}
		switch {
		case level > 0 && strings.EqualFold(title, "profile"):
			profileLevel, d.profileEnd = level, afterHeading(text, end)
		case level > 0:
			if level <= profileLevel || strings.EqualFold(title, "facts") {
				profileLevel = 0
			}
		case strings.HasPrefix(line, commentStart):
			opened := start + strings.Index(text[start:], commentStart) + len("<!")
			untilNext, _, _ := strings.Cut(text[opened:], commentStart)
			if body, _, closed := strings.Cut(untilNext, commentEnd); closed {
				_, end = lineAt(text, opened+len(body))
			}
		default:
			if bulleted {
				item, end = unwrap(item, text, end)
			}
			if f := readFact(item); strings.ContainsFunc(f.text, isContent) {
				f.start, f.end, f.profile = int32(start), int32(end), profileLevel > 0
				if d.facts = append(d.facts, f); f.profile {
					d.profileEnd = end
				}
			}
		}
		start = end
	}
	d.endsInProfile = profileLevel > 0
	return d
}

// lineAt returns a line, trimmed, and the start of the next.
func lineAt(text string, start int) (line string, end int) {
	line, rest, _ := strings.Cut(text[start:], "\n")
	return strings.TrimSpace(line), len(text) - len(rest)
}

// frontMatter measures the properties that note-taking apps put first.
func frontMatter(text string) int {
	if !strings.HasPrefix(text, "---\n") {
		return 0
	}
	body, rest, closed := strings.Cut(text, "\n---\n")
	if !closed || strings.Contains(body, noteStart) {
		return 0
	}
	return len(text) - len(rest)
}

func heading(line, next string) (level int, title string) {
	title = strings.TrimLeft(line, "#")
	if level = len(line) - len(title); level > 0 && (strings.TrimSpace(title) != title || strings.EqualFold(title, "profile")) {
		return level, strings.TrimSpace(strings.TrimRight(title, "#:"))
	}
	if line != "" && len(next) >= 3 && strings.Trim(next, "=") == "" {
		return 1, line
	}
	return 0, ""
}

// afterHeading passes the underline and the empty line that may follow one.
func afterHeading(text string, end int) int {
	if line, next := lineAt(text, end); strings.HasPrefix(line, "===") {
		end = next
	}
	if line, next := lineAt(text, end); line == "" {
		end = next
	}
	return end
}

func cutBullet(line string) (item string, bulleted bool) {
	item, markers := strings.TrimLeft(line, "0123456789"), []string{"-", "*", "+", "•"}
	if item != line {
		markers = []string{".", ")"}
	}
	for _, marker := range markers {
		if rest, ok := strings.CutPrefix(item, marker); ok && strings.TrimSpace(rest) != rest {
			return strings.TrimSpace(rest), true
		}
	}
	return line, false
}

// unwrap adds to an item the indented lines that continue it.
func unwrap(item, text string, start int) (_ string, end int) {
	for end = start; end < len(text) && (text[end] == ' ' || text[end] == '\t'); {
		line, next := lineAt(text, end)
		if _, bulleted := cutBullet(line); bulleted || line == "" || line[0] == '#' {
			break
		}
		end = next
	}
	if end > start {
		item = excerpt.Words(item + " " + text[start:end])
	}
	return item, end
}

func readFact(item string) (f fact) {
	if at := strings.LastIndex(item, noteStart); at >= 0 {
		if note, after, closed := strings.Cut(item[at+len(noteStart):], commentEnd); closed {
			f.note, item = strings.TrimSpace(note), strings.TrimSpace(item[:at])+after
		}
	}
	f.topic, f.text = splitTopic(item)
	return f
}

// with adds a fact at the end of its section.
func (d *document) with(f fact) *document {
	text := d.text
	if text == "" {
		return parse(profileHeading + factsHeading).with(f)
	} else if !strings.HasSuffix(text, "\n") {
		return parse(text + "\n").with(f)
	}
	switch {
	case f.profile && d.profileEnd > 0:
		line := f.markdown()
		if strings.HasPrefix(text[d.profileEnd:], "#") {
			line += "\n"
		}
		return parse(text[:d.profileEnd] + line + text[d.profileEnd:])
	case f.profile:
		text += "\n" + profileHeading
	case d.endsInProfile:
		text += "\n" + factsHeading
	}
	return parse(text + f.markdown())
}

// replacing puts a fact where the old one is, unless it belongs in the other section.
func (d *document) replacing(old, f fact) *document {
	if i := slices.IndexFunc(d.facts, old.same); i >= 0 && d.facts[i].profile == f.profile {
		return parse(d.text[:d.facts[i].start] + f.markdown() + d.gapAfter(d.facts[i]) + d.text[d.facts[i].end:])
	}
	return d.without(old.same).with(f)
}

func (d *document) without(drop func(fact) bool) *document {
	var text strings.Builder
	var from int32
	for _, f := range d.where(drop) {
		text.WriteString(d.text[from:f.start] + d.gapAfter(f))
		from = f.end
	}
	if from == 0 {
		return d
	}
	return parse(text.String() + d.text[from:])
}

// gapAfter is the empty line, if one is needed, that keeps the indented lines after a
// fact from continuing whatever item comes to stand before them.
func (d *document) gapAfter(f fact) string {
	_, next := lineAt(d.text, int(f.end))
	if _, end := unwrap("", d.text[:next], int(f.end)); end > int(f.end) {
		return "\n"
	}
	return ""
}

func (d *document) where(keep func(fact) bool) (facts []fact) {
	for _, f := range d.facts {
		if keep(f) {
			facts = append(facts, f)
		}
	}
	return facts
}

func (d *document) about(topic string) []fact {
	key := topicKey(topic)
	return d.where(func(f fact) bool { return key != "" && topicKey(f.topic) == key })
}

// named returns the facts with an id, or else those with a topic.
func (d *document) named(name string) []fact {
	if isID(name) {
		if found := d.where(func(f fact) bool { return strings.Contains(name, f.id()) }); len(found) > 0 {
			return slices.CompactFunc(found, fact.same)
		}
	}
	return d.about(name)
}

func (d *document) find(name string) (fact, error) {
	switch found := d.named(name); len(found) {
	case 0:
		return fact{}, fmt.Errorf("no memory has the topic or id %q; it may have been changed, so search for it", excerpt.Line(name, maxTopic))
	case 1:
		return found[0], nil
	default:
		return fact{}, fmt.Errorf("%d memories are called %q; give the id of one:%s", len(found), name, listing(found[:min(len(found), mostFound)]))
	}
}
