package toast

import (
	"strconv"
	"strings"
	"testing"
)

func TestNothingInANotificationIsRunOnWindows(t *testing.T) {
	for text, want := range map[string]string{
		"It's 5 o'clock (tea).": "It's 5 o'clock (tea).",
		"$(date) `n":            "$([char]36)(date) $([char]96)n",
		`"a\" ”`:                "$([char]34)a$([char]92)$([char]34) $([char]8221)",
		"茶\n🍵":                  "$([char]33590) $([char]55356)$([char]57205)",
	} {
		title, body := Literal("windows", text, text)
		if inScript := strconv.Quote(body); title != want || inScript != `"`+want+`"` {
			t.Errorf("%q becomes %s and %s", text, title, inScript)
		}
	}
}

func TestOnlyALinuxBodyIsEscapedAsMarkup(t *testing.T) {
	const text = `<a href="x">R&D</a>`
	if title, body := Literal("linux", text, text); title != text || body != `&lt;a href="x"&gt;R&amp;D&lt;/a&gt;` {
		t.Errorf("Linux gets %s and %s", title, body)
	}
	if _, body := Literal("darwin", "", text); body != text {
		t.Errorf("macOS gets %s", body)
	}
}

func TestLongReplyIsCut(t *testing.T) {
	if _, body := Literal("darwin", "", strings.Repeat("a", 9000)); body != strings.Repeat("a", longest)+"…" {
		t.Errorf("the body has %d bytes", len(body))
	}
}
