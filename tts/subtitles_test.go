package tts

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
)

// subtitle streams a reply in random pieces, for a character who speaks Japanese.
func subtitle(reply string, seed uint64) (shown, spoken string) {
	s, random := Subtitles{Language: "ja"}, rand.New(rand.NewPCG(seed, 0))
	var cues []Cue
	for rest := []rune(reply); len(rest) > 0; {
		n := 1 + random.IntN(min(8, len(rest)))
		cues, rest = append(cues, s.Write(string(rest[:n]), "")...), rest[n:]
	}
	cues = append(cues, s.Flush()...)
	for _, cue := range cues {
		shown += cue.Shown
	}
	return strings.TrimSpace(shown), strings.Join(texts(Split(cues...)), " ¦ ")
}

func TestSpokenLineIsNeverShownAndSubtitleNeverSpoken(t *testing.T) {
	for _, c := range []struct{ name, reply, shown, spoken string }{
		{"as asked", "<say>おはよう</say> Morning. <say>元気？</say> Well?", "Morning. Well?", "おはよう ¦ 元気？"},
		{"on lines of their own", "<say>\nはい。\n</say>\n好的。\n\n<SAY>うん。</SAY>\n嗯。", "好的。\n\n嗯。", "はい。 ¦ うん。"},
		{"subtitle first", "Hello there. How are you? <say>こんにちは。</say>", "Hello there. How are you?", "こんにちは。"},
		{"never closed", "<say>はい。\n\nYes. <say>いいえ。<say>うん。</say>No.", "Yes. No.", "はい。 ¦ いいえ。 ¦ うん。"},
		{"cut off", "<say>はい。</say>Yes. <say>いい</sa", "Yes.", "はい。 ¦ いい"},
		{"beside code", "<say>これ。</say>This: `<say>` and a <b <", "This: `<say>` and a <b <", "これ。"},
		{"format ignored", "Hello. It is a<s.", "Hello. It is a<s.", "Hello. ¦ It is a<s."},
		{"no subtitle", "<say>はい。</say> <say>うん。</say>", "はい。\nうん。", "はい。 ¦ うん。"},
		{"no need of any", "こんにちは。元気ですか。", "こんにちは。元気ですか。", "こんにちは。 ¦ 元気ですか。"},
	} {
		for seed := range uint64(20) {
			if shown, spoken := subtitle(c.reply, seed); shown != c.shown || spoken != c.spoken {
				t.Fatalf("%s: shown %q, spoken %q", c.name, shown, spoken)
			}
		}
	}
}

func TestReplyInTheSpokenLanguageIsNotHeldBack(t *testing.T) {
	s := Subtitles{Language: "ja"}
	if got := Split(s.Write("こんにちは。元", "")...); len(got) == 0 || got[0].Language != "ja" {
		t.Errorf("got %v", got)
	}
}

func FuzzSubtitles(f *testing.F) {
	f.Add("<say>はい。</say> Yes. `<say>` <sa<say>a\n\nb</SAY>", uint64(1))
	f.Fuzz(func(t *testing.T, reply string, seed uint64) {
		shown, _ := subtitle(reply, seed)
		if other, _ := subtitle(reply, seed+1); shown != other {
			t.Fatalf("%q is shown as %q or %q", reply, shown, other)
		}
		if plain := string([]rune(reply)); !strings.Contains(reply, "<") && shown != strings.TrimFunc(plain, unicode.IsSpace) {
			t.Fatalf("%q has no tags, and is shown as %q", reply, shown)
		}
	})
}
