package quickreplies

import (
	"strings"
	"testing"

	"tomo/pluginapi/plugintest"
)

func TestEachButtonFillsTheInputWithItsReply(t *testing.T) {
	h := plugintest.Load(t, ".")
	for _, reply := range []string{"Go on", "Why?", "Thanks!"} {
		h.View("buttons").Click(reply)
		if got := h.Input(); got != reply {
			t.Errorf("%q put %q in the input", reply, got)
		}
	}
}

func TestALongReplyGetsAShortButtonAndIsKept(t *testing.T) {
	const reply = "请用更简单的话再给我解释一遍好吗"
	h := plugintest.Load(t, ".")
	editor := h.View("editor")
	editor.Type("New reply", " "+reply+" ")
	editor.Submit("New reply")
	if got := editor.Find("New reply").Value; got != "" {
		t.Errorf("the entry still holds %q", got)
	}
	h.Restart()
	h.View("buttons").Click("请用更简单的话再给我解…")
	if got := h.Input(); got != reply {
		t.Errorf("input = %q", got)
	}
}

func TestABadDraftIsExplainedAndCannotBeAdded(t *testing.T) {
	editor := plugintest.Load(t, ".").View("editor")
	wantRefused := func(draft, why string) {
		t.Helper()
		editor.Type("New reply", draft)
		editor.Submit("New reply")
		if got := editor.Find("New reply").Error; got != why || !editor.Find("Add").Disabled {
			t.Errorf("for %q the panel shows:\n%s", draft, editor.Text())
		}
	}
	wantRefused("  ", "")
	wantRefused("Why?", "You already have this one.")
	wantRefused(strings.Repeat("a", 201), "Keep it to 200 characters.")
	for _, reply := range []string{"Four", "Five", "Six"} {
		editor.Type("New reply", reply)
		editor.Click("Add")
	}
	wantRefused("Seven", "There is room for 6. Remove one first.")
}

func TestRemovedRepliesStayRemoved(t *testing.T) {
	h := plugintest.Load(t, ".")
	editor := h.View("editor")
	for _, reply := range []string{"Why?", "Go on", "Thanks!"} {
		if !editor.Find("Remove").Disabled {
			t.Error("Remove is enabled with nothing selected")
		}
		editor.Choose("replies", reply)
		editor.Click("Remove")
	}
	h.Restart()
	if got := h.View("buttons").Text(); got != "" {
		t.Errorf("the input bar shows %q", got)
	}
}
