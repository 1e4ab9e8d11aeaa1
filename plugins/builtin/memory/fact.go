package memory

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"strings"
	"unicode"
	"unicode/utf8"

	"tomo/plugins/builtin/internal/excerpt"
)

// Limits, in characters, on what is not written straight into the file.
const (
	maxTopic = 60
	maxText  = 1000
)

// A fact is one memory. Its strings are parts of its document's.
type fact struct {
	topic, text string // one that was typed into the file may have no topic
	note        string // its provenance, unparsed
	start, end  int32  // its lines in the document
	profile     bool
}

// newFact puts a topic and a text each on one line, and checks them.
func newFact(topic, text string, profile bool) (fact, error) {
	f := fact{topic: strings.Trim(excerpt.Words(strings.ReplaceAll(topic, "**", "")), ":： "), text: excerpt.Words(text), profile: profile}
	if f.topic == "" {
		f.topic, f.text = splitTopic(f.text)
	}
	switch {
	case !strings.ContainsFunc(f.text, isContent):
		return f, errors.New("the text is empty")
	case utf8.RuneCountInString(f.topic) > maxTopic:
		return f, fmt.Errorf("the topic is longer than %d characters; name the fact in a few words", maxTopic)
	case utf8.RuneCountInString(f.text) > maxText:
		return f, fmt.Errorf("the text is longer than %d characters; keep one fact to a memory", maxText)
	}
	return f, nil
}

// splitTopic reads "**topic**: text", "**topic:** text" and "topic: text".
func splitTopic(line string) (topic, text string) {
	if bold, ok := strings.CutPrefix(line, "**"); ok {
		for _, end := range []string{"**:", ":**", "**：", "：**"} {
			if topic, text, ok := strings.Cut(bold, end); ok && text != "" && !strings.Contains(topic, "**") {
				return strings.TrimSpace(topic), strings.TrimSpace(text)
			}
		}
	}
	for _, colon := range []string{": ", ":\u00A0", "："} {
		topic, text, _ := strings.Cut(line, colon)
		if topic != "" && text != "" && !strings.Contains(topic, "**") && utf8.RuneCountInString(topic) <= maxTopic {
			return strings.TrimSpace(topic), strings.TrimSpace(text)
		}
	}
	return "", line
}

func (f fact) String() string {
	if f.topic == "" {
		return f.text
	}
	return f.topic + ": " + f.text
}

// key depends only on what the fact says. So whoever holds the key of a fact that has
// since been edited finds nothing, and cannot overwrite the edit.
func (f fact) key() uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(f.topic + "\n" + f.text))
	return h.Sum64()
}

func (f fact) id() string { return fmt.Sprintf("%08x", uint32(f.key()^f.key()>>32)) }

func isID(name string) bool {
	id := strings.Trim(name, "[] ")
	return len(id) == 8 && strings.Trim(id, "0123456789abcdef") == ""
}

// name is what to call it by in a command.
func (f fact) name() string { return cmp.Or(f.topic, f.id()) }

func (f fact) same(other fact) bool { return f.topic == other.topic && f.text == other.text }

// brief is the fact on one line of at most so many characters.
func (f fact) brief(limit int) string { return excerpt.Line(f.String(), limit) }

// listing shows facts with their ids, each on a new line.
func listing(facts []fact) string {
	var lines strings.Builder
	for _, f := range facts {
		fmt.Fprintf(&lines, "\n[%s] %s", f.id(), f.brief(maxTopic+maxText+2))
	}
	return lines.String()
}

// markdown is the fact's line in a file.
func (f fact) markdown() string {
	line := "- " + f.text
	if f.topic != "" {
		line = "- **" + f.topic + "**: " + f.text
	}
	if f.note != "" {
		line += " " + noteStart + f.note + " " + commentEnd
	}
	return line + "\n"
}

func isContent(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.Is(unicode.So, r)
}
