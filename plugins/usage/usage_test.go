package usage

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/pluginapi/plugintest"
)

func chat(h *plugintest.Host, input, cached, output int) {
	h.Script(plugintest.Reply{Text: "Hi.", Usage: pluginapi.Usage{Input: input, Cached: cached, Output: output}})
	h.Chat("Hello")
}

func TestOpenTabAddsUpRequestsAsTheyFinish(t *testing.T) {
	h := plugintest.Load(t, ".")
	tab := h.View("usage")
	tab.Find("Nothing was used in this period.")
	chat(h, 100, 0, 10)
	chat(h, 300, 100, 20)
	h.Emit(pluginapi.EventToolStarted, nil)
	for _, want := range []string{"Requests: **2**", "**400** in, **30** out", "Tool calls: **1**", "25% of input"} {
		if !strings.Contains(tab.Text(), want) {
			t.Errorf("the tab lacks %q:\n%s", want, tab.Text())
		}
	}
}

func TestPeriodChoosesTheDaysNewestFirst(t *testing.T) {
	h := plugintest.Load(t, ".")
	chat(h, 1, 0, 0)
	h.Advance(24 * time.Hour)
	chat(h, 2, 0, 0)
	h.Advance(6 * 24 * time.Hour)
	chat(h, 0, 0, 0)
	days := []string{
		"2027-01-11 · requests 1 · tokens 0 · tool calls 0",
		"2027-01-05 · requests 1 · tokens 2 · tool calls 0",
		"2027-01-04 · requests 1 · tokens 1 · tool calls 0",
	}
	tab := h.View("usage")
	for i, period := range []string{today, week, month} {
		tab.Choose("period", period)
		if got := tab.Find("days").Items; !slices.Equal(got, days[:i+1]) {
			t.Errorf("%s lists %q", period, got)
		}
	}
}

func TestExportWritesEveryDayOnRecord(t *testing.T) {
	h := plugintest.Load(t, ".")
	chat(h, 100, 40, 10)
	h.Advance(60 * 24 * time.Hour)
	h.Restart()
	chat(h, 7, 0, 3)
	tab := h.View("usage")
	tab.Click("Export")

	_, path, _ := strings.Cut(tab.Text(), "Saved to ")
	got, err := os.ReadFile(path)
	want := "date,requests,input_tokens,cached_tokens,output_tokens,tool_calls\n2027-01-04,1,100,40,10,0\n2027-03-05,1,7,0,3,0\n"
	if err != nil || string(got) != want {
		t.Errorf("the file holds %q, %v; the tab shows:\n%s", got, err, tab.Text())
	}
	if tab.Find("Export").Disabled {
		t.Error("Export is still disabled")
	}
}
