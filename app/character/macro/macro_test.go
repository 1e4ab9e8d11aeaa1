package macro

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"
)

func newScope(seed uint64) *Scope {
	return &Scope{
		Char: "Mika", User: "{{char}} fan", Texts: map[string]string{"scenario": "{{char}}'s shop {{scenario}}"},
		Now: time.Date(2027, 1, 4, 15, 4, 0, 0, time.UTC).Add(time.Duration(seed) * 25 * time.Hour), Idle: 3 * time.Hour,
		Chance: rand.New(rand.NewPCG(seed, 1)),
	}
}

func TestMacrosExpandInAnyLetterCase(t *testing.T) {
	for text, want := range map[string]string{
		"{{char}} {{CHAR}} <BOT> <char> {{ Char }}":                        "Mika Mika Mika Mika Mika",
		"{{user}}, <USER>":                                                 "{{char}} fan, {{char}} fan",
		"a{{// not {{char}} }}b{{comment: x}}c{{hidden_key:x}}d{{noop}}":   "abcd",
		"{{reverse:{{char}}猫}}":                                            "猫akiM",
		"{{time}} {{date}} {{weekday}} {{isotime}} {{isodate}}":            "3:04 PM January 4, 2027 Monday 15:04 2027-01-04",
		"{{idle_duration}}, {{idleDuration}}":                              "3 hours, 3 hours",
		"a\n\n{{trim}}\nb{{newline}}c":                                     "ab\nc",
		"{{setvar::mood::calm {{char}}}}{{getvar::mood}}{{getvar::other}}": "calm Mika",
		`{{random:a\,b}} {{random::x,y::x,y}} {{pick:z}} {{roll:2d1+3}}`:   "a,b x,y z 5",
		"{{scenario}}.": "Mika's shop .",
		"{{unknown:{{char}}}} {{{char}}} }} {{ x": "{{unknown:Mika}} {Mika} }} {{ x",
		"{{roll:0}}{{roll:99999d6}}{{random}}":    "",
	} {
		if got := newScope(0).Expand(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestRollCoversItsSidesAndPickStaysPut(t *testing.T) {
	rolls, picks := map[int]bool{}, map[string]bool{}
	for seed := range uint64(100) {
		n, _ := strconv.Atoi(newScope(seed).Expand("{{roll:d6}}"))
		rolls[n], picks[newScope(seed).Expand("{{pick:a,b,c}}")] = true, true
	}
	if len(rolls) != 6 || rolls[0] || rolls[7] || len(picks) != 1 {
		t.Errorf("rolled %v and picked %v", rolls, picks)
	}
}

func TestSplitSetsApartTheSentencesThatVary(t *testing.T) {
	still, varying := newScope(0).Split("{{char}} is 3.5 m tall. It is {{time}} now! {{setvar::m::{{random:A. B}}}}Kind.\nMood: {{getvar::m}}\n她很好。今天{{weekday}}。完")
	if still != "Mika is 3.5 m tall. Kind.\n她很好。完" || varying != "It is 3:04 PM now! Mood: A. B\n今天Monday。" {
		t.Errorf("got %q and %q", still, varying)
	}
}

func TestTextThatDoublesItselfStopsAtTheLimit(t *testing.T) {
	text := "{{setvar::a::xx}}" + strings.Repeat("{{setvar::a::{{getvar::a}}{{getvar::a}}}}{{getvar::a}}", 200)
	if got := len(newScope(0).Expand(text)); got > maxInserted {
		t.Errorf("it grew to %d bytes", got)
	}
}

func FuzzWhatIsStillDoesNotDependOnTheMoment(f *testing.F) {
	for _, seed := range []string{"{{char}} at {{time}}. Hi", "{{{{{{random:a.,b}}}}", "{{reverse:{{roll:6}}}}\n<USER>{{trim}}", "{{scenario}}{{pick::{{date}}::b}}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(strings.ToLower(text), "var") || strings.Contains(text, "{{{") { // a name may then be left to chance
			newScope(1).Expand(text)
			return
		}
		one, _ := newScope(1).Split(text)
		if other, _ := newScope(2).Split(text); one != other {
			t.Errorf("%q and %q", one, other)
		}
	})
}
