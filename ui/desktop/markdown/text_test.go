package markdown

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
)

const sample = "# Tea\n\nIt is **hot**, *green* and ~~old~~ `fresh`.\nSee [the shop](https://example.com/a).\n\n" +
	"1. Boil\n2. Pour\n   - slowly\n   - [x] twice\n\n> Wait.\n>\n> Drink.\n\n```go\nif hot {\n\twait()\n}\n```\n\n| Kind | Minutes |\n|---|--:|\n| Green | 2 |\n| 红茶 | 4 |\n\n---\n\nDone &amp; \\*dusted\\*"

func show(t testing.TB, format Format, source string, width float32) *Text {
	test.NewTempApp(t)
	text := New(format)
	text.SetText(source)
	window := test.NewTempWindow(t, text)
	window.SetPadded(false)
	window.Resize(fyne.NewSize(width, 2000))
	text.SizeAt(width)
	return text
}

func drawn(text *Text) (all []*canvas.Text) {
	for _, o := range test.WidgetRenderer(text).Objects() {
		if words, ok := o.(*canvas.Text); ok && (all == nil || all[len(all)-1].Position() != words.Position()) {
			all = append(all, words)
		}
	}
	return all
}

func lines(text *Text) (lines []string) {
	y := float32(-1)
	for _, words := range drawn(text) {
		if words.Position().Y != y {
			lines, y = append(lines, ""), words.Position().Y
		}
		lines[len(lines)-1] += words.Text
	}
	return lines
}

func middleOf(t *testing.T, text *Text, words string) fyne.Position {
	all := drawn(text)
	i := slices.IndexFunc(all, func(o *canvas.Text) bool { return o.Text == words })
	if i < 0 {
		t.Fatalf("%q is not among %q", words, lines(text))
	}
	return all[i].Position().AddXY(all[i].Size().Width/2, all[i].Size().Height/2)
}

func press(text *Text, at fyne.Position) {
	text.MouseDown(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary})
}

func copied(text *Text) string {
	clipboard := fyne.CurrentApp().Clipboard()
	text.TypedShortcut(&fyne.ShortcutCopy{Clipboard: clipboard})
	return clipboard.Content()
}

func TestSelectingAllCopiesTheWordsWithoutTheirMarks(t *testing.T) {
	text := show(t, Markdown, sample, 400)
	if copied(text) != sample {
		t.Error("with nothing selected, the source is not what is copied")
	}
	text.TypedShortcut(&fyne.ShortcutSelectAll{})
	want := "Tea\nIt is hot, green and old fresh.\nSee the shop.\n1. Boil\n2. Pour\n• slowly\n[x] twice\nWait.\nDrink.\nif hot {\n    wait()\n}\nKind\tMinutes\nGreen\t2\n红茶\t4\n\nDone & *dusted*"
	if got := copied(text); got != want {
		t.Errorf("copied %q", got)
	}
}

func TestDraggingSelectsAndADoubleClickTakesAWord(t *testing.T) {
	text := show(t, Markdown, "one **noon** two\n\nthree **deed** four", 400)
	press(text, middleOf(t, text, "noon"))
	text.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: middleOf(t, text, "deed")}})
	if got := copied(text); got != "on two\nthree de" {
		t.Errorf("dragging selected %q", got)
	}
	at := middleOf(t, text, "deed")
	press(text, at)
	press(text, at)
	if got := text.Selected(); got != "deed" {
		t.Errorf("a double click selected %q", got)
	}
}

func TestCodeIsCopiedAsWrittenFromTheKeyboard(t *testing.T) {
	text := show(t, Markdown, sample, 400)
	var pointed []string
	text.OnLink = func(address string) { pointed = append(pointed, address) }
	for _, key := range []fyne.KeyName{fyne.KeyRight, fyne.KeyRight, fyne.KeyReturn} {
		text.TypedKey(&fyne.KeyEvent{Name: key})
	}
	if got := fyne.CurrentApp().Clipboard().Content(); got != "if hot {\n\twait()\n}" || pointed[0] != "https://example.com/a" {
		t.Errorf("copied %q after pointing at %q", got, pointed)
	}
}

func TestNoImageIsFetchedAndNoLinkStartsAProgram(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("an image was fetched") }))
	defer server.Close()
	text := show(t, Markdown, "![cat]("+server.URL+") <img src='"+server.URL+"'> [a](file:///bin/sh) [b](javascript:x) ![](/etc/a.png) <ftp://example.com> [c](HTTPS://example.com) me@example.com", 2000)
	var links []string
	for _, s := range text.spots() {
		links = append(links, s.link)
	}
	if !slices.Equal(links, []string{server.URL, "https://example.com", "mailto:me@example.com"}) || !strings.HasPrefix(lines(text)[0], "[cat] <img") {
		t.Errorf("%q has the links %q", lines(text), links)
	}
}

func TestMixedTextFillsItsLinesAndKeepsWordsAndStopsWhole(t *testing.T) {
	source := "OK 今天的天气很好，我们去公园散步吧。「そうですね」と彼女は言った。Kubernetes 很复杂。"
	for width := float32(100); width < 300; width += 7 {
		got := lines(show(t, Plain, source, width))
		if strings.Join(got, "") != source || got[0] == "OK " || !slices.ContainsFunc(got, func(l string) bool { return strings.Contains(l, "Kubernetes") }) {
			t.Fatalf("at %v: %q", width, got)
		}
		for _, line := range got {
			if strings.ContainsRune("，。」", []rune(line)[0]) || strings.HasSuffix(line, "「") {
				t.Fatalf("at %v: %q", width, got)
			}
		}
	}
}

func TestEmphasisNeedsNoSpacesInChinese(t *testing.T) {
	text := show(t, Markdown, "请**注意：**这是**「重点」**啊 2 * 3 * 4", 800)
	if got := lines(text)[0]; got != "请注意：这是「重点」啊 2 * 3 * 4" || !drawn(text)[1].TextStyle.Bold {
		t.Errorf("shown as %q", got)
	}
}

func TestOrdinaryWordsUseOneFontAndOnlyTheWidthThatTheyNeed(t *testing.T) {
	text := show(t, Markdown, "Hi, see https://example.com\n\n- ~~one~~\n\n> two", 600)
	for _, words := range drawn(text) {
		if words.TextStyle != (fyne.TextStyle{}) {
			t.Errorf("%q is in %+v", words.Text, words.TextStyle)
		}
	}
	if size := text.SizeAt(600); size.Width > 250 || text.SizeAt(size.Width) != size || text.SizeAt(size.Width-20).Height <= size.Height {
		t.Errorf("it takes %v", size)
	}
}

// checkStreaming also takes the text back to its first half.
func checkStreaming(t *testing.T, source string, width float32) {
	streamed := New(Markdown)
	for i := range len(source) + 2 {
		if i > len(source) {
			i = len(source) / 2
		}
		whole := New(Markdown)
		for _, text := range []*Text{whole, streamed} {
			text.SetText(source[:i])
			text.SizeAt(width)
		}
		if !slices.EqualFunc(whole.sheets, streamed.sheets, func(a, b *sheet) bool {
			return slices.Equal(a.runs, b.runs) && slices.Equal(a.shapes, b.shapes) && a.top == b.top && a.at == b.at
		}) {
			t.Fatalf("%q is laid out otherwise", source[:i])
		}
	}
}

func TestTextThatStreamsInIsAlwaysAsIfItCameWhole(t *testing.T) {
	test.NewTempApp(t)
	checkStreaming(t, sample, 180)
	checkStreaming(t, "今天的**天气很好，我们去公园散步吧。Then a few more words, and `some code`** and aVeryLongWordThatFitsOnNoLineAtAll.\n「そうですね」と*彼女は言った。*", 110)
}

func TestAbsurdNestingIsShownAsItIs(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("> ", 500) + "deep",
		strings.Repeat("- 1. * ", 50) + "deep",
		strings.Repeat("|a", 500) + "\n" + strings.Repeat("|-", 500),
		strings.Repeat("|a", 90) + "\n" + strings.Repeat("|-", 90) + strings.Repeat("\na", 600),
	} {
		if got := show(t, Markdown, source, 400).words(); got != source {
			t.Errorf("%.20q became %.20q", source, got)
		}
	}
}

func TestOnlyThePartInViewIsDrawn(t *testing.T) {
	text := show(t, Mono, strings.Repeat("line\n", 50)+"needle\n"+strings.Repeat("line\n", 50), 300)
	y, _ := text.Find("NEEDLE")
	text.DrawOnly(y, y+30)
	if got := lines(text); !slices.Equal(got, []string{"needle", "line"}) || text.Selected() != "needle" {
		t.Errorf("drew %q, with %q selected", got, text.Selected())
	}
}

func FuzzAnyTextIsLaidOutFromItsOwnWords(f *testing.F) {
	for _, seed := range []string{sample, "-\n- -\n  > -", "|a|\n|-|\n|b|c|\n||", "\xff**\x00*中*\r\n<!--\n-->", strings.Repeat("> 1. ", 40) + strings.Repeat("a", 300)} {
		f.Add(seed, uint8(90))
	}
	test.NewTempApp(f)
	f.Fuzz(func(t *testing.T, source string, width uint8) {
		checkStreaming(t, source[:min(len(source), 60)], float32(width))
		text := New(Markdown)
		text.SetText(source)
		text.SizeAt(float32(width))
		for _, s := range text.sheets {
			for _, r := range s.runs {
				if r.at >= 0 && string(s.words[r.at:r.at+len(r.text)]) != r.text {
					t.Errorf("%q is not at %d in %q", r.text, r.at, s.words)
				}
			}
		}
	})
}

// An operation is the last update of a 10 KB reply, without its painting.
func BenchmarkStreaming(b *testing.B) {
	for name, source := range map[string]string{
		"English": strings.Repeat(strings.Repeat("Warm the **pot** first, and pour slowly. ", 10)+"\n\n", 25),
		"Chinese": strings.Repeat("今天的天气很好，我们去公园散步吧。", 200),
		"code":    "```\n" + strings.Repeat("if hot { wait(minutes) } // and see\n", 280),
	} {
		b.Run(name, func(b *testing.B) {
			text := show(b, Markdown, source, 700)
			text.DrawOnly(text.extent.Height-600, text.extent.Height)
			for i := 0; b.Loop(); i++ {
				text.SetText(source + strings.Repeat("a", i%2))
			}
		})
	}
}
