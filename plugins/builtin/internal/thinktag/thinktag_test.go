package thinktag

import (
	"slices"
	"testing"
)

// split feeds text in pieces of the given size, and returns what went out as
// the answer on the way.
func split(s *Splitter, text string, size int, answerDue bool) (streamed string) {
	for piece := range slices.Chunk([]byte(text), size) {
		streamed += s.Write(string(piece)).Text
	}
	return streamed + s.Flush(answerDue).Text
}

func TestOnlyTheAnswerGoesOutWhereverTheChunksEnd(t *testing.T) {
	for _, c := range []struct {
		name, text, answer, thought string
		thinking                    bool
	}{
		{name: "no tags", text: "1 < 2 <b>你好</b> <thin", answer: "1 < 2 <b>你好</b> <thin"},
		{name: "both tags", text: "\n<think>\nhm\n</think>\n\nHi", answer: "Hi", thought: "hm"},
		{name: "two blocks", text: "<think>a</think>Hi<think>b</think> you", answer: "Hi you", thought: "ab"},
		{name: "nothing but a thought", text: "<think>hm</think>", thought: "hm"},
		{name: "never closed", text: "<think>\nHi", answer: "Hi"},
		{name: "second never closed", text: "<think>a</think>Hi <think>you", answer: "Hi you", thought: "a"},
		{name: "closed twice", text: "<think>a</think>Hi</think> you", answer: "Hi you", thought: "a"},
		{name: "closed after the answer", text: "Hi</think>", answer: "Hi"},
		{name: "quoted", text: "Use `<think>` and `</think>`.", answer: "Use `<think>` and `</think>`."},
		{name: "thought ends in code", text: "<think>`x`</think>Hi", answer: "Hi", thought: "`x`"},
		{name: "expected thought", thinking: true, text: "hm</think>Hi", answer: "Hi", thought: "hm"},
		{name: "expected thought is absent", thinking: true, text: "Hi", answer: "Hi"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for size := 1; size <= len(c.text); size++ {
				s := New(c.thinking)
				streamed := split(s, c.text, size, true)
				if answer, thought := s.Result(); streamed != c.answer || answer != c.answer || thought != c.thought {
					t.Fatalf("in pieces of %d: streamed %q, answer %q, thought %q", size, streamed, answer, thought)
				}
			}
		})
	}
}

func TestLoneClosingTagTurnsWhatCameBeforeIntoThought(t *testing.T) {
	s := New(false)
	split(s, "hm</think>\nHi", 1, true)
	if answer, thought := s.Result(); answer != "Hi" || thought != "hm" || !s.Unopened() {
		t.Errorf("answer %q, thought %q, unopened %v", answer, thought, s.Unopened())
	}
}

func TestOpenThoughtStaysAThoughtWhenNoAnswerIsDue(t *testing.T) {
	s := New(false)
	streamed := split(s, "<think>hm", 1, false)
	if answer, thought := s.Result(); streamed != "" || answer != "" || thought != "hm" {
		t.Errorf("streamed %q, answer %q, thought %q", streamed, answer, thought)
	}
}
