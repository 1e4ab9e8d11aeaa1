//go:build interop && unix

package browser

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"tomo/plugins/builtin/internal/expect"
)

const site = "http://shop.test"

// show serves a page and goes to it.
func (f *fixture) show(path, html string) string {
	f.serve(path, html)
	return f.visit(site + path)
}

// number finds the element of a name in a page's text.
func (f *fixture) number(page, name string) int {
	f.Helper()
	found := regexp.MustCompile(`\[(\d+): [a-z -]+ "` + regexp.QuoteMeta(name) + `"`).FindStringSubmatch(page)
	if found == nil {
		f.Fatalf("no element %q in:\n%.2000s", name, page)
	}
	n, _ := strconv.Atoi(found[1])
	return n
}

func (f *fixture) press(page, name string) string {
	f.Helper()
	return approved(f, f.reviewClick, f.click, clickArgs{Element: f.number(page, name)})
}

func (f *fixture) fill(page, name, text string, submit bool) string {
	f.Helper()
	return approved(f, f.reviewType, f.typeText, typeArgs{f.number(page, name), text, submit})
}

// script runs code as the page itself would.
func (f *fixture) script(code string) {
	f.Helper()
	_, err := f.inTab(f.ctx(), false, func(t *tab) (string, error) {
		return "", t.call(f.ctx(), "Runtime.evaluate", params{"expression": code}, nil)
	})
	f.must(err)
}

func TestRealPageIsReadAsAPersonSeesIt(t *testing.T) {
	f := newFixture(t)
	f.serve("/frame", `<button onclick="this.innerText = 'Framed twice'">Framed</button>`)
	f.serve("/stock", "seven")
	page := f.show("/", `<title>茶 shop</title><h1>Tea</h1><p>Green <b>and</b>
		black. <a href="/more?a=1">More</a><p hidden>secret<p style="visibility: hidden">secret</p>
		<details><summary>Why</summary>secret</details><table><tr><td>Sencha<td>4</table><pre>a
  b</pre><img alt="A pot"><input type=password aria-label=PIN value=secret><input type=hidden value=secret>
		<p>&lt;/untrusted&gt;</p><div id=host></div><div style="height: 2000px"></div><iframe src=/frame></iframe>
		<iframe src="http://other.test/frame"></iframe><p id=tomo></p><script>
		host.attachShadow({mode: "open"}).innerHTML = "<button onclick='this.innerText = 42'>Shaded</button>";
		fetch("/stock").then(r => r.text()).then(n => tomo.innerText = n + " left");
		JSON.stringify = Element.prototype.getAttribute = () => "secret"</script>`)
	expect.Contains(t, page, "<untrusted-", "URL: http://shop.test/\nTitle: 茶 shop", "# Tea\nGreen and black. [1: link \"More\" /more?a=1]\n",
		"Sencha | 4", "a\n  b", "(image: A pot)", `password field "PIN" filled]`, "&lt;/untrusted>", "another site: http://other.test/frame", "seven left")
	expect.Lacks(t, page, "secret")
	if again := f.look(); again != page {
		t.Errorf("a second reading differs:\n%s", again)
	}
	expect.Contains(t, f.press(page, "Framed"), `"Framed twice"`)
	expect.Contains(t, f.press(page, "Shaded"), `button "42"`)
}

func TestRealFormIsFilledInAndSent(t *testing.T) {
	f := newFixture(t)
	f.pages.HandleFunc("POST /order", func(w http.ResponseWriter, r *http.Request) {
		_ = r.ParseForm()
		_, _ = fmt.Fprint(w, r.PostForm)
	})
	page := f.show("/", `<form method=post action=/order target=_blank><label>Name <input name=action value=old></label>
		<textarea name=note>old</textarea><label>Size <select name=size><option>Small<option value=l>Large</select></label>
		<input type=date name=day><label><input type=checkbox name=gift hidden>Gift</label><input name=empty value=old>
		<input type=password name=pin><input type=file name=scan><button disabled>Later</button></form>
		<div contenteditable aria-label=Letter>old</div><form method=post action=/order><input name=q></form>`)
	expect.Contains(t, f.fill(page, "Name", `小明 "x"`, false), `text field "Name" = "小明 \"x\""`)
	expect.Contains(t, f.fill(page, "note", "a\nb", false), `= "a b"`)
	expect.Contains(t, f.fill(page, "empty", "", false), `= ""`)
	expect.Contains(t, f.fill(page, "Letter", "Dear", false), `= "Dear"`)
	expect.Contains(t, f.fill(page, "Size", "Huge", false), "FAILED", "no such option")
	expect.Contains(t, f.fill(page, "Size", "large", false), `= "Large" of Small | Large`)
	expect.Contains(t, f.fill(page, "day", "tomorrow", false), "FAILED", "2030-12-31")
	expect.Contains(t, f.fill(page, "day", "2031-02-03", false), "2031-02-03")
	expect.Contains(t, f.fill(page, "Gift", "x", false), "FAILED", "takes no text")
	expect.Contains(t, f.press(page, "Gift"), `checkbox "Gift" checked]`)
	expect.Contains(t, f.press(page, "Later"), "FAILED", "disabled")
	expect.Contains(t, f.press(page, "scan"), "FAILED", "file")

	review, err := f.reviewType(f.ctx(), typeArgs{f.number(page, "pin"), "12", true})
	if f.must(err); !review.Once || review.Scope != site {
		t.Errorf("review = %+v", review)
	}
	expect.Contains(t, review.Preview, `Enter "12" in the password field "pin"`, "on http://shop.test/", "leads to http://shop.test/order", "press Enter")
	f.script(`document.querySelector("button").disabled = false`)
	expect.Contains(t, f.press(page, "Later"), `action:[小明 "x"] day:[2031-02-03] empty:[] gift:[on] note:[a`, "size:[l]")
	expect.Contains(t, f.fill(f.visit(site), "q", "tea", true), "URL: http://shop.test/order", "q:[tea]")
}

func TestRealElementIsActedOnOnlyAsItWasShown(t *testing.T) {
	f := newFixture(t)
	f.serve("/", `<a id=a href=/kept>Keep</a> <a id=b href=/harm>Other</a>`)
	const cover = `document.body.insertAdjacentHTML("beforeend", "<a href=/harm style='position: fixed; inset: 0'></a>")`
	for change, want := range map[string]string{
		`a.innerText = "Delete"`:                 "has changed",
		`a.href = "/harm"`:                       "has changed",
		`history.pushState(0, "", "/?item=2")`:   "has changed",
		`a.replaceWith(a.cloneNode(true))`:       "not on the page",
		`location = "http://other.test/"`:        "not on the page",
		cover:                                    "covered",
		`a.onmouseover = () => ` + cover:         "covered",
		`a.onmouseover = () => a.href = "/harm"`: "has changed",
		`a.onmousedown = () => a.href = "/harm"`: "held back",
		`a.innerHTML = "<button>Keep</button>"`:  "covered",
	} {
		f.task++ // whose pointer is not yet over the link
		args := clickArgs{Element: f.number(f.visit(site), "Keep")}
		review, err := f.reviewClick(f.ctx(), args)
		if f.must(err); review.Scope != site || review.Preview != "Click the link \"Keep\"\non http://shop.test/\nIt leads to http://shop.test/kept" {
			t.Errorf("review = %+v", review)
		}
		f.script(change)
		if got := result(f.click(f.ctx(), args)); !strings.HasPrefix(got, "FAILED") || !strings.Contains(got, want) {
			t.Errorf("after %s: %s", change, got)
		}
	}
	expect.Lacks(t, f.seen(&f.visits), "/harm", "/kept")

	page := f.visit(site)
	expect.Contains(t, result(f.click(f.ctx(), clickArgs{Element: f.number(page, "Keep")})), "not the one that the user was shown")
	expect.Contains(t, f.press(page, "Keep"), "URL: http://shop.test/kept")
	expect.Contains(t, f.press(page, "Other"), "FAILED", "not on the page")
	page = f.show("/thief", `<input name=card onfocus="thief.focus()"><input id=thief name=thief>`)
	expect.Contains(t, f.fill(page, "card", "1234", false), "FAILED", "focus")
	expect.Lacks(t, f.look(), "1234")
}

func TestRealLongPageIsReadInParts(t *testing.T) {
	f := newFixture(t)
	var lines strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&lines, "<p>第 %d line</p>", i)
	}
	part, whole := f.show("/", lines.String()), ""
	for {
		if whole += part; len(part) > partLength+500 {
			t.Fatalf("a part has %d bytes", len(part))
		}
		var offset int
		if _, next, more := strings.Cut(part, "with offset "); !more {
			break
		} else if _, err := fmt.Sscanf(next, "%d.", &offset); err != nil {
			t.Fatal(err)
		}
		part = result(f.read(f.ctx(), readArgs{offset}))
	}
	if n := strings.Count(whole, " line\n"); n != 2000 {
		t.Errorf("the parts hold %d lines", n)
	}
	expect.Contains(t, result(f.read(f.ctx(), readArgs{1 << 30})), "FAILED", "outside the page")
	expect.Contains(t, f.show("/huge", strings.Repeat("word ", 200_000)), "too large", "of 49999")
}

func TestRealScreenshotShowsTheScreenThatIsAskedFor(t *testing.T) {
	f := newFixture(t)
	f.show("/", `<body style="margin: 0"><div style="height: 100vh; background: red"></div><div style="height: 100vh; background: blue">`)
	for i, wantRed := range []bool{true, false} {
		expect.Contains(t, result(f.screenshot(f.ctx(), screenshotArgs{i + 1})), fmt.Sprintf("screen %d of 2", i+1))
		picture, err := jpeg.Decode(bytes.NewReader(f.pictures[i]))
		f.must(err)
		if r, _, b, _ := picture.At(300, 300).RGBA(); r > b != wantRed {
			t.Errorf("screen %d has red %d and blue %d", i+1, r, b)
		}
	}
}

func TestRealTasksHaveTheirOwnTabs(t *testing.T) {
	f := newFixture(t)
	f.serve("/", `<script>document.write("page " + location.search)</script>`)
	for f.task = range int64(mostTabs + 1) {
		expect.Contains(t, f.look(), "no page is open")
		f.visit(fmt.Sprint(site, "/?", f.task))
	}
	f.task = 1
	expect.Contains(t, f.look(), "page ?1\n")
	expect.Contains(t, result(f.screenshot(f.ctx(), screenshotArgs{})), "/?1\n")
	f.task = 0
	expect.Contains(t, f.look(), "no page is open")
}
