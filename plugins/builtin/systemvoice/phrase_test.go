package systemvoice

import (
	"strings"
	"testing"
)

func TestLanguageFollowsTheScriptThenTheUser(t *testing.T) {
	for _, c := range []struct{ text, user, want string }{
		{"Hello.", "", "en"},
		{"Hello.", "zh", "en"},
		{"Guten Tag.", "de", "de"},
		{"42", "fr", "fr"},
		{"我喜欢 Python。", "en", "zh"},
		{"了解。", "ja", "ja"},
		{"今日は晴れ。", "zh", "ja"},
		{"안녕, Tomo", "en", "ko"},
		{"Привет.", "en", "ru"},
		{"Привіт.", "uk", "uk"},
	} {
		if p, ok := newPhrase(c.text, "", c.user); !ok || p.language != c.want || p.text != c.text {
			t.Errorf("%q for a user of %q: %+v, %v; want %q", c.text, c.user, p, ok, c.want)
		}
	}
}

func TestLettersThatTheVoiceWouldSpellAreLeftOut(t *testing.T) {
	p, _ := newPhrase("The word 猫 or ねこ means cat, not π.", "", "")
	if got := strings.Join(strings.Fields(p.text), " "); got != "The word or means cat, not π." || p.language != "en" {
		t.Errorf("got %q in %q", got, p.language)
	}
}

func TestLanguageThatTheHostNamesOutranksTheUsersIfTheScriptAllows(t *testing.T) {
	for _, c := range [][4]string{{"Guten Tag.", "de", "en", "de"}, {"大丈夫。", "ja", "zh", "ja"}, {"OK.", "ja", "fr", "fr"}} {
		if p, _ := newPhrase(c[0], c[1], c[2]); p.language != c[3] {
			t.Errorf("%q: got %q", c, p.language)
		}
	}
}
