package tts

import (
	"flag"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tomo/pluginapi"
)

func split(text string) []pluginapi.Utterance { return Split(Cue{Spoken: text}) }

func texts(utterances []pluginapi.Utterance) []string {
	var all []string
	for _, u := range utterances {
		all = append(all, u.Text)
	}
	return all
}

// checkSplits takes each text to its utterances, joined by " ¦ ".
func checkSplits(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := strings.Join(texts(split(text)), " ¦ "); got != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestMarkupIsSilentAndItsWordsAreSpoken(t *testing.T) {
	checkSplits(t, map[string]string{
		"## Good **news**! Ready?":                   "Good news! ¦ Ready?",
		"**One. Two.** ***Three*** __four__ ~~5~~":   "One. ¦ Two. ¦ Three four 5",
		"> - [x] milk\r\n* eggs\n---\n1. Boil it.":   "milk ¦ eggs ¦ 1. Boil it.",
		"| a | b |\n|---|:-:|\n| 1 | 2 |":            "a b ¦ 1 2",
		"Call `my_func(*a, b*)` now[^1].":            "Call my func(*a, b*) now.",
		`<b class="x">Tom</b> &amp; \*Jerry\*<br/>.`: "Tom & Jerry.",
		"If a<b and c>d, C# is #1 in ~5 days~":       "If a<b and c>d, C# is #1 in ~5 days",
	})
}

func TestCodeBlocksAreSilent(t *testing.T) {
	checkSplits(t, map[string]string{
		"Try:\n```go\nx := \"```\"\n```\nDone.":   "Try: ¦ Done.",
		"A\n````\n```\ninner\n```\n````\nB":       "A ¦ B",
		"- A\n  ~~~\n  code\n  ~~~\n- B":          "A ¦ B",
		"Run ```ls -l``` first.":                  "Run ¦ first.",
		"Type ``` to start one.":                  "Type to start one.",
		"It never closes:\n```\nfmt.Println(1)\n": "It never closes:",
	})
}

func TestAddressesAreSilentAndLinkWordsAreSpoken(t *testing.T) {
	checkSplits(t, map[string]string{
		`See [the docs](https://a.example/x_(y) "Title"). Then go.`: "See the docs. ¦ Then go.",
		"Open https://a.example/p?q=1.5&r=*. Or www.b.example!":     "Open. ¦ Or!",
		"At <https://a.example> or `http://b.example` *nods* now":   "At or now",
		"[https://a.example](https://a.example) is it":              "is it",
		"Look ![a cat](cat.png) here":                               "Look here",
		"请看https://a.example了解。或https://a.example/东京。":              "请看了解。 ¦ 或。",
	})
}

func TestEmojiAreSilent(t *testing.T) {
	checkSplits(t, map[string]string{
		"Hi😊there 👨‍👩‍👧 👍🏽 🇯🇵 ❤️!": "Hi there!",
		"1️⃣ first": "1 first",
	})
}

func TestActionsAreSilent(t *testing.T) {
	checkSplits(t, map[string]string{
		"*waves. Then **really** smiles* Hello!": "Hello!",
		"Hello *waves* there.":                   "Hello there.",
		"你好*挥手*。":                                "你好。",
		"I do *not* agree.":                      "I do not agree.",
		"2 * 3 is 2*3.":                          "2 * 3 is 2*3.",
		"*never closed. Still said.\nNext*":      "never closed. ¦ Still said. ¦ Next",
	})
}

func TestPiecesWithoutWordsAreDropped(t *testing.T) {
	checkSplits(t, map[string]string{"": "", " \n😊\n…\n”\n*nods*": "", "Yes! 😊": "Yes!", "42.": "42."})
}

func TestNumbersAbbreviationsAndInitialsAreNotCut(t *testing.T) {
	for _, text := range []string{
		"It is 98.6°F, $3.5 or 22,1 in v1.2.3 of main.go.",
		"Dr. Johnson comes at 9 a.m. sharp from the U.S. Navy.",
		"J. R. R. Tolkien, Ph.D. and so on, e.g. Mrs. Lee.",
		"See No. 5, pens etc. and .NET on Jan. 3.",
		`"Really?" she said... and left.`,
	} {
		checkSplits(t, map[string]string{text + " Next.": text + " ¦ Next."})
	}
}

func TestStopsCutWithTheirClosingQuotes(t *testing.T) {
	checkSplits(t, map[string]string{
		"你好。今天好吗？！很好!走吧":                        "你好。 ¦ 今天好吗？！ ¦ 很好! ¦ 走吧",
		"「はい。」『いいえ！』“好。”完":                      "「はい。」 ¦ 『いいえ！』 ¦ “好。” ¦ 完",
		`他来了。"你好。再见。"走了`:                        `他来了。 ¦ "你好。 ¦ 再见。" ¦ 走了`,
		`He said "Go." No. I can't. It's 3. Ok`: `He said "Go." ¦ No. ¦ I can't. ¦ It's 3. ¦ Ok`,
	})
}

func TestRunOnTextIsCutBetweenItsNumbers(t *testing.T) {
	for _, unit := range []string{"it costs 22,1 or 1,000.5, ", "价格是1，000元，", "and 3.5 Dr. Who "} {
		got := texts(split(strings.Repeat(unit, 100)))
		if len(got) < 3 {
			t.Errorf("%q repeated makes %d utterances", unit, len(got))
		}
		for _, text := range got {
			if slices.ContainsFunc([]string{"22,", "1,", "1，", "3.", "Dr."}, func(end string) bool { return strings.HasSuffix(text, end) }) {
				t.Errorf("cut inside a number or a name: %q", text)
			}
		}
	}
}

func TestSentenceIsReadyBeforeTheNextOneEnds(t *testing.T) {
	for text, want := range map[string]string{"Hello there. ": "Hello there.", "你好。今": "你好。", "# Title\n": "Title"} {
		var s splitter
		if got := texts(s.write(Cue{Spoken: text})); !slices.Equal(got, []string{want}) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestUtteranceHasTheExpressionOfItsFirstWord(t *testing.T) {
	var s splitter
	got := slices.Concat(s.write(Cue{Spoken: "Yay! “", Expression: "happy"}), s.write(Cue{Spoken: "Oh", Expression: "sad"}), s.write(Cue{Spoken: " no.”", Expression: "angry"}), s.flush())
	want := []pluginapi.Utterance{{Text: "Yay!", Expression: "happy"}, {Text: "“Oh no.”", Expression: "sad"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTextHeldBackIsBounded(t *testing.T) {
	for _, unit := range []string{"a", "*a ", "*", "![", "<", "!", ".a", ",", "`", " ", "字", "http://a."} {
		var s splitter
		for range 3 * reach {
			s.write(Cue{Spoken: unit})
		}
		if len(s.raw.chars) > reach || len(s.plain.chars) > reach || len(s.sentence.text) > cutAnyway+4 {
			t.Errorf("%q repeated: %d unread, %d uncut", unit, len(s.raw.chars), len(s.sentence.text))
		}
	}
}

func TestChunkingDoesNotChangeTheUtterances(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	pieces := append(strings.Fields(`* ** _ ~ ~~~ # > - [ ] ]( ( ) ![ [^ < <b> & &amp; \ | . ... ! ? , " 。 」 好 😊 `+
		"` ``` Hello word not Dr a.m etc 3 https:// www."), " ", " ", " ", ". ", "\n", "\xe5", strings.Repeat("long ", 60))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 20, 80).Draw(t, "pieces"), "")
		var s splitter
		var got []pluginapi.Utterance
		for rest := text; rest != ""; {
			n := rapid.IntRange(1, min(20, len(rest))).Draw(t, "bytes")
			got, rest = append(got, s.write(Cue{Spoken: rest[:n]})...), rest[n:]
		}
		got = append(got, s.flush()...)
		if want := split(text); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q\nchunked %v\n  whole %v", text, got, want)
		}
		for _, u := range got {
			if !strings.ContainsFunc(u.Text, isAlphanumeric) {
				t.Fatalf("%q has nothing to say", u.Text)
			}
		}
	})
}
