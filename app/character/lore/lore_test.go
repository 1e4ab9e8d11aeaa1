package lore

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tomo/app/character/loose"
	"tomo/app/character/macro"
	"tomo/chat"
)

func newScope() *macro.Scope {
	return &macro.Scope{Char: "Mika", User: "Ana", Chance: rand.New(rand.NewPCG(1, 1))}
}

func read(text string) (*Book, error) {
	doc, err := loose.Parse([]byte(text))
	b := new(Book)
	b.Add(Find(doc), newScope())
	return b, err
}

// said is a talk of messages between bars, the latest first.
func said(messages string) (talk Talk) {
	for text := range strings.SplitSeq(messages, "|") {
		talk.Recent, talk.Messages = append(talk.Recent, Message{"Ana", text}), talk.Messages+1
	}
	return talk
}

func TestEntryIsSentWhenItsConditionsHold(t *testing.T) {
	for _, c := range []struct{ entry, fires, quiet string }{
		{`"keys": ["Cat"]`, "a CAT!", "concatenate"},
		{`"keys": ["cat"]`, "x|cat", "x|y|cat"},
		{`"keys": "dog, cat"`, "cat", "bird"},
		{`"keys": ["猫"]`, "我的猫很好", "我的狗"},
		{`"keys": ["c++"]`, "c++11", "abc++"},
		{`"keys": ["old\u00a0oak"]`, "bold oaks", "old elm"},
		{`"keys": ["{{char}}", "", 7]`, "mika", "17"},
		{`"keys": ["Cat"], "case_sensitive": "true"`, "Cat", "cat"},
		{`"keys": ["cat"], "extensions": {"match_whole_words": false, "scan_depth": 3}`, "x|y|cats", "x|y|z|cat"},
		{`"keys": ["cat"], "extensions": {"sticky": 1}`, "x|y|cat", "x|y|z|cat"},
		{`"keys": ["cat"], "extensions": {"delay": 2}`, "cat|x", "cat"},
		{`"keys": ["/c[ao]t\\u0021/i", "/(?<=a)b/"]`, "COT!", "ab"},
		{`"keys": ["c.t"], "use_regex": true`, "c.t", "cat"},
		{`"keys": ["cat"], "selective": true, "secondary_keys": []`, "cat", "dog"},
		{`"keys": ["cat"], "selective": false, "secondary_keys": ["x"]`, "cat", "x"},
		{`"keys": ["cat"], "selective": true, "secondary_keys": ["a", "b"]`, "cat|b", "cat"},
		{`"key": ["cat"], "selective": true, "keysecondary": ["a", "b"], "selectiveLogic": 1`, "cat a", "cat a b"},
		{`"key": ["cat"], "selective": true, "keysecondary": ["a", "b"], "selectiveLogic": 2`, "cat", "cat a"},
		{`"key": ["cat"], "selective": true, "keysecondary": ["a", "b"], "selectiveLogic": 3`, "cat a b", "cat a"},
		{`"keys": ["cat"], "content": "@@odd 1\n@@@exclude_keys x,y\nLORE"`, "cat", "cat y"},
		{`"keys": ["cat"], "content": "@@additional_keys x\n@@scan_depth 1\nLORE"`, "cat x", "cat|x"},
		{`"constant": true, "use_regex": true`, "anything", ""},
		{`"content": "@@activate\nLORE"`, "anything", ""},
		{`"keys": ["cat"], "content": "@@dont_activate\nLORE"`, "", "cat"},
		{`"keys": ["cat"], "enabled": false`, "", "cat"},
		{`"key": ["cat"], "disable": true`, "", "cat"},
		{`"keys": ["cat"], "extensions": {"probability": 0}`, "", "cat"},
		{`"keys": ["cat"], "extensions": {"probability": 0, "useProbability": false}`, "cat", ""},
	} {
		b, err := read(`{"entries": [{"content": "LORE", ` + c.entry + `}]}`)
		if err != nil {
			t.Fatal(err)
		}
		if got := b.Recall(said(c.fires), newScope()); c.fires != "" && got != "LORE" {
			t.Errorf("%s gives %q for %q", c.entry, got, c.fires)
		}
		if got := b.Recall(said(c.quiet), newScope()); c.quiet != "" && got != "" {
			t.Errorf("%s fires for %q", c.entry, c.quiet)
		}
	}
}

func TestEntriesCallUpOthersAndShareTheBudget(t *testing.T) {
	const chain = `{"keys": ["a"], "content": "see b{{hidden_key:h}}", "insertion_order": 2}, {"keys": ["b"], "content": "see a", "insertion_order": 1}, {"keys": ["h"], "content": "H"}`
	for book, want := range map[string]string{
		`"entries": [` + chain + `]`:                              "see a|see b|H",
		`"recursive_scanning": false, "entries": [` + chain + `]`: "see b",
		`"entries": {"0": {"key": ["a"], "content": "b", "preventRecursion": true}, "1": {"key": ["b"], "content": "B"}}`:                                                                     "b",
		`"entries": {"0": {"key": ["a"], "content": "b"}, "1": {"key": ["b"], "content": "B", "excludeRecursion": true}}`:                                                                     "b",
		`"entries": [{"key": ["a"], "content": "late", "position": 1, "order": 1}, {"key": ["a"], "content": "{{user}}"}, {"key": ["a"], "content": "Ana"}]`:                                  "Ana|late",
		`"entries": [{"key": ["a"], "content": "low", "group": "g", "order": 1}, {"key": ["a"], "content": "high", "group": "g"}]`:                                                            "high",
		`"token_budget": 4, "entries": [{"keys": ["a"], "content": "low", "priority": 1}, {"keys": ["a"], "content": "high", "priority": 2}, {"constant": 1, "content": "C", "priority": 0}]`: "C|high",
	} {
		b, err := read(`{"spec": "lorebook_v3", "data": {` + book + `}}`)
		if got := strings.ReplaceAll(b.Recall(said("a"), newScope()), "\n\n", "|"); err != nil || got != want {
			t.Errorf("%s gives %q (%v), want %q", book, got, err, want)
		}
	}
}

func TestEntryRestsForItsCooldown(t *testing.T) {
	// Each letter is a turn, in which the user says the key k or not, and the entry is sent or not.
	for _, c := range []struct{ entry, says, sent string }{
		{`"cooldown": 2`, "kkkk", "####"},
		{`"cooldown": 5`, "kkkk-k-k", "#--#---#"},
		{`"cooldown": 4, "sticky": 4`, "k-kkk--", "##--##-"},
		{`"cooldown": 3, "delay": 3`, "kkkk", "-#-#"},
		{`"cooldown": 6`, strings.Repeat("kkk", 70), strings.Repeat("#--", 70)},
		{`"cooldown": 7, "constant": true`, strings.Repeat("----", 50), strings.Repeat("#---", 50)},
	} {
		for _, talk := range []Talk{{}, said("A greeting.")} {
			b, err := read(`{"entries": [{"key": ["k"], "content": "#", ` + c.entry + `}]}`)
			sent := ""
			for _, word := range c.says {
				talk.Recent, talk.Messages = slices.Insert(talk.Recent, 0, Message{"Ana", string(word)}), talk.Messages+1
				sent += cmp.Or(b.Recall(talk, newScope()), "-")
				talk.Recent, talk.Messages = slices.Insert(talk.Recent, 0, Message{"Mika", "Yes."}), talk.Messages+1
				talk.Recent = talk.Recent[:min(MaxRecent, len(talk.Recent))]
			}
			if err != nil || sent != c.sent {
				t.Errorf("%s is sent as %s (%v), want %s", c.entry, sent, err, c.sent)
			}
		}
	}
}

func TestEntriesWithNoConditionStandApartAndStillCallUpOthers(t *testing.T) {
	b, err := read(`{"entries": [{"constant": true, "content": "{{char}} has a cat", "insertion_order": 9}, {"constant": true, "content": "first", "insertion_order": 1},
		{"constant": true, "content": "first"}, {"constant": true, "content": "deep", "extensions": {"position": 4}}, {"keys": ["cat"], "content": "CAT"},
		{"constant": true, "content": "never", "extensions": {"probability": 0}}, {"constant": true, "content": "` + strings.Repeat("long", 50) + `"}]}`)
	b.Stand(20)
	if got := strings.ReplaceAll(b.Standing()+"/"+b.Recall(said("hi"), newScope()), "\n\n", "|"); err != nil || got != "{{char}} has a cat|first/deep|"+strings.Repeat("long", 50)+"|CAT" {
		t.Errorf("got %q, %v", got, err)
	}
}

func chainOf(n int) *Book {
	entries := make([]string, n)
	for i := range entries {
		entries[i] = fmt.Sprintf(`{"keys": ["place%d", "all"], "content": "It lies next to place%d."}`, i, i+1)
	}
	b, _ := read(`{"entries": [` + strings.Join(entries, ",") + `]}`)
	return b
}

func TestLargeBookStaysWithinItsRoundsAndItsBudget(t *testing.T) {
	b := chainOf(5000)
	if got := strings.Count(b.Recall(said("place4000"), newScope()), "It lies"); got != 1+maxRounds {
		t.Errorf("a chain gave %d entries", got)
	}
	if got := chat.Tokens(b.Recall(said("all"), newScope())); got > MaxBudget || got < MaxBudget*3/4 {
		t.Errorf("all of it gave %d tokens", got)
	}
}

func BenchmarkRecall(b *testing.B) {
	for _, n := range []int{500, 5000, 20_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			book, talk := chainOf(n), said("Tell me of place400.|"+strings.Repeat("A reply about some other place. ", 20))
			for b.Loop() {
				book.Recall(talk, newScope())
			}
		})
	}
}

func FuzzAnyBookCanBeSearched(f *testing.F) {
	f.Add(`{"entries": {"0": {"key": ["/a+/i", "b"], "content": "@@activate_only_every 2\n{{roll:6}}", "scanDepth": -1}}}`, "aa b")
	f.Add(`{"scan_depth": "", "token_budget": 1e99, "entries": [null, 3, {"keys": {"a": "é"}, "content": ["@@", "x"], "extensions": []}]}`, "É|\xff")
	f.Fuzz(func(t *testing.T, text, messages string) {
		b, _ := read(text)
		if one, again := b.Recall(said(messages), newScope()), b.Recall(said(messages), newScope()); one != again {
			t.Errorf("%q, and then %q", one, again)
		}
	})
}
