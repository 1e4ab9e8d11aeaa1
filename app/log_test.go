package app_test

import (
	"fmt"
	"testing"

	"tomo/pluginapi/plugintest"
)

func TestLogNamesAFailedReplyAndNothingOfAGoodOne(t *testing.T) {
	w := one(t, "tool", tool("x"))
	w.chat("hello")
	w.Script(plugintest.Fail("the server is down"))
	w.contains(fmt.Sprint(w.Submit("again")), "down")
	lines, err := w.App.Log()
	w.must(err)
	w.equal(len(lines), 1)
	w.contains(lines[0].Text, "a reply failed", "the server is down")
}
