package renderer

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func faces() []string { return []string{"happy", "sad", "开心"} }

func TestOnlyKnownTagsAreTakenOut(t *testing.T) {
	for reply, want := range map[string]string{
		"[happy] Hi. [SAD] Bye.[happy]": "Hi. Bye.",
		"[happy][sad]\nHi":              "Hi",
		"好[开心]的":                        "好的",
		"[1] [sadly] [[sad]] [hap":      "[1] [sadly] [] [hap",
		"[happy](url) [sad] (so)":       "[happy](url) (so)",
		"`[sad]` ``a`[sad]`` [sad]b":    "`[sad]` ``a`[sad]`` b",
		"```\n`\n[sad]\n```\n[sad]b":    "```\n`\n[sad]\n```\nb",
		"~~~\n[sad]\n~~~\n[sad]b":       "~~~\n[sad]\n~~~\nb",
		"Hi~~~ [sad]a `\n[sad]b":        "Hi~~~ a `\nb",
		"moods[happy] = 1":              "moods[happy] = 1",
		"[happy]Hi![/happy] [content]":  "Hi! [content]",
	} {
		if got := StripTags(reply, faces()); got != want {
			t.Errorf("StripTags(%q) = %q, want %q", reply, got, want)
		}
	}
}

func TestTagOfAnotherSpellingOrEmotionTakesTheNearestFace(t *testing.T) {
	pack := []string{"neutral", "joy", "sadness", "embarrassment"}
	for tag, want := range map[string]string{
		"[happy]": "joy", "[Excited]": "joy", "[ joy ]": "joy", "[emotion: sad]": "sadness", "[nervous]": "sadness",
		"【害羞】": "embarrassment", "[嬉しい]": "joy", "[angry]": "neutral",
	} {
		reader := TagReader{Expressions: pack}
		if got := reader.Write(tag + " Hi"); !slices.Equal(got, []Run{{"Hi", want}}) {
			t.Errorf("%s gives %q, want the face %s", tag, got, want)
		}
	}
	const status = "[Love] [Mood: happy]"
	if got := StripTags("[happy] "+status, []string{"neutral"}); got != status {
		t.Errorf("a character with one face said %q", got)
	}
}

func TestTagsAreReadAlikeHoweverTheReplyIsCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"[happy]", "[sad]", "[开心]", "[", "]", "sad", " ", "\n", "字", "x", "`", "```", "~~~", "(", "【", "】", "face:", "joy"}
	read := func(pieces []string) (marked []string) {
		reader := TagReader{Expressions: faces()}
		var runs []Run
		for _, piece := range pieces {
			runs = append(runs, reader.Write(piece)...)
		}
		for _, run := range append(runs, reader.Flush()...) {
			for _, r := range run.Text {
				marked = append(marked, run.Expression+string(r))
			}
		}
		return marked
	}
	for range 500 {
		reply := ""
		for range 12 {
			reply += words[random.IntN(len(words))]
		}
		if whole, cut := read([]string{reply}), read(strings.Split(reply, "")); !slices.Equal(whole, cut) {
			t.Fatalf("%q gives %q whole and %q cut", reply, whole, cut)
		}
	}
}
