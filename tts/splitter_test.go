package tts

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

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
		"33 ㎡ at 20 ℃ 🏠": "33 ㎡ at 20 ℃",
		"1️⃣ first":      "1 first",
	})
}

func TestActionsAreSilent(t *testing.T) {
	checkSplits(t, map[string]string{
		"*waves. Then **really** smiles* Hello!":     "Hello!",
		"Hello *waves* there.":                       "Hello there.",
		"你好*挥手*。":                                    "你好。",
		"I do *not* agree.":                          "I do not agree.",
		"I *love* it. We read *Dune* today.":         "I love it. ¦ We read Dune today.",
		"Oh *blush* well *stretching* thanks *boop*": "Oh well thanks",
		"2 * 3 is 2*3.":                              "2 * 3 is 2*3.",
		"*never closed. Still said.\nNext*":          "never closed. ¦ Still said. ¦ Next",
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
		"Voir p. ex. la fig. 3 du chap. suivant.",
		"Ud. vive en EE. UU. desde 1999.",
		"Это тест, см. рис. 5 и табл. ниже.",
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

func TestGermanOrdinalsAbbreviationsAndQuotes(t *testing.T) {
	checkSplits(t, map[string]string{
		"Er kam am 3. Oktober. Der 2. Weltkrieg endete 1945. Heute ist Montag, 4. Januar.": "Er kam am 3. Oktober. ¦ Der 2. Weltkrieg endete 1945. ¦ Heute ist Montag, 4. Januar.",
		"Das kostet 22,1 Mio. Euro, z. B. in Berlin bzw. Bonn. Prof. Dr. Müller kommt.":    "Das kostet 22,1 Mio. Euro, z. B. in Berlin bzw. Bonn. ¦ Prof. Dr. Müller kommt.",
		"„Guten Tag.“ Sie lachte. »Ja!« Gut. Il dit « Bonjour. » Puis":                     "„Guten Tag.“ ¦ Sie lachte. ¦ »Ja!« ¦ Gut. ¦ Il dit « Bonjour. » ¦ Puis",
		"I am 25. You are 30.": "I am 25. ¦ You are 30.",
		"他来了。“你好。”":            "他来了。 ¦ “你好。”",
		"これはペンです．それは３．５です．你好.今天": "これはペンです． ¦ それは３．５です． ¦ 你好. ¦ 今天",
	})
}

func TestWhatChatModelsAddIsSilent(t *testing.T) {
	checkSplits(t, map[string]string{
		"<think>A plan.\nMore.</think>It is 4.<!-- aside -->":                    "It is 4.",
		"Steps:\n\n    code()\n\tmore()\n\n- item\n\n    goes on\nText\n    too": "Steps: ¦ item ¦ goes on ¦ Text ¦ too",
		"See [this][1].\n[1]: https://a.example \"Title\"":                       "See this.",
		"HTTPS://A.EXAMPLE/B example.com/docs mailto:a@b.example TCP/IP":         "TCP/IP",
		"Yay ^_^ (≧▽≦) (´・ω・`) *nods* (or not) ＊微笑＊好":                            "Yay (or not) 好",
		"That's *wonderful*. It is *sighs* hard. Okay *smile* fine.":             "That's wonderful. ¦ It is hard. ¦ Okay fine.",
	})
}

func TestLanguageFollowsTheWordsAndThenTheSentenceBefore(t *testing.T) {
	for text, want := range map[string]string{
		"Hm. How are you? Fine. Guten Tag, wie geht es dir? Super. 42.": ",en,en,de,de,de",
		"大丈夫。今日は晴れ。了解。我很喜欢用Python写程序。好。":                                ",ja,ja,zh,zh",
		"안녕하세요. Привет. The word 猫 is short.":                           "ko,,en",
	} {
		var got []string
		for _, u := range split(text) {
			got = append(got, u.Language)
		}
		if strings.Join(got, ",") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	for written, want := range map[string]string{"Japanese": "ja", " ja-JP": "ja", "all_zh": "zh", "Deutsch": "de", "auto": "", "sv_SE": "sv"} {
		if got := LanguageCode(written); got != want {
			t.Errorf("%q is %q, want %q", written, got, want)
		}
	}
}

func TestSureStopNeedsNothingAfterIt(t *testing.T) {
	for pieces, want := range map[string]string{
		"你好。": "你好。", "Hello!": "Hello!", "好吗？|！好。": "好吗？ ¦ 好。", "「はい。": "", "「はい。|」次": "「はい。」", "It is 3.": "", "a !": "",
	} {
		var s splitter
		var got []pluginapi.Utterance
		for piece := range strings.SplitSeq(pieces, "|") {
			got = slices.Concat(got, s.write(Cue{Spoken: piece}), s.pause())
		}
		if strings.Join(texts(got), " ¦ ") != want {
			t.Errorf("%q gives %q, want %q", pieces, texts(got), want)
		}
	}
}

func FuzzSplit(f *testing.F) {
	for _, text := range []string{
		"## Hi *waves* **Dr. Who**! See [it](https://a.example/x). 3.5 😊", "他说：“好的。”*笑*\n```go\nx\n```\n「はい！」(^_^)",
		"Am 3. Mai, z. B. „so.“\n\n    code\n<think>x</think>&amp; www.a.example [1]: <b>",
	} {
		f.Add(text, uint64(1))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		var exact, eager splitter
		var got, early []pluginapi.Utterance
		for random, rest := rand.New(rand.NewPCG(seed, 0)), text; rest != ""; {
			n := 1 + random.IntN(min(9, len(rest)))
			got, early = append(got, exact.write(Cue{Spoken: rest[:n]})...), slices.Concat(early, eager.write(Cue{Spoken: rest[:n]}), eager.pause())
			rest = rest[n:]
		}
		got, early = append(got, exact.flush()...), append(early, eager.flush()...)
		if want := split(text); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q\nchunked %v\n  whole %v", text, got, want)
		}
		words := func(all []pluginapi.Utterance) string {
			return strings.Join(strings.FieldsFunc(strings.Join(texts(all), ""), func(r rune) bool { return !isAlphanumeric(r) }), "")
		}
		if words(early) != words(got) {
			t.Fatalf("%q loses words when cut early: %v", text, early)
		}
		for _, u := range early {
			if !strings.ContainsFunc(u.Text, isAlphanumeric) || strings.ContainsFunc(u.Text, isInvisible) || !utf8.ValidString(u.Text) {
				t.Fatalf("%q gives %q", text, u.Text)
			}
		}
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
