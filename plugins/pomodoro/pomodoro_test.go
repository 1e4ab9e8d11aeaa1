package pomodoro

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/pluginapi/plugintest"
)

func wantStatus(t *testing.T, h *plugintest.Host, want string) {
	t.Helper()
	if got := h.Chat("/pomodoro"); got != want {
		t.Errorf("status = %q, want %q", got, want)
	}
}

func TestFocusLeadsToABreakAndThenToRest(t *testing.T) {
	h := plugintest.Load(t, ".")
	h.Chat("/pomodoro start")
	h.Advance(25 * time.Minute)
	wantStatus(t, h, "Break: 5 min left")
	h.Advance(time.Hour)
	wantStatus(t, h, "No timer is running.")

	want := []string{"Time's up. Well done! Take a 5-minute break.", "The break is over."}
	if got := h.Bubbles(); !slices.Equal(got, want) {
		t.Errorf("bubbles = %q", got)
	}
	if got := h.Speech(); !slices.Contains(got, want[1]) {
		t.Errorf("speech = %q", got)
	}
	if len(h.Requests()) > 0 {
		t.Error("the model was asked, though speak_up is off")
	}
}

func TestSettingsChooseTheLengthsAndWhetherToSpeakUp(t *testing.T) {
	h := plugintest.LoadWith(t, ".", plugintest.Options{Config: pluginapi.Values{"work_minutes": 50, "break_minutes": 0, "speak_up": true}})
	h.Script(plugintest.Say("Stretch!"))
	h.Chat("/pomodoro start")
	h.Advance(50 * time.Minute)
	wantStatus(t, h, "No timer is running.")
	if !slices.Equal(h.Replies(), []string{"Stretch!"}) || !strings.Contains(h.Prompt(), "focused for 50 min") {
		t.Errorf("replies = %q, after:\n%s", h.Replies(), h.Prompt())
	}
}

func TestWidgetCountsDownAndStops(t *testing.T) {
	h := plugintest.Load(t, ".")
	widget := h.View("timer")
	widget.Click("Focus")
	h.Advance(10 * time.Minute)
	widget.Find("Focus: 15 min left")
	widget.Click("Stop")
	h.Advance(time.Hour)
	if widget.Text() != "Focus" || len(h.Bubbles()) > 0 {
		t.Errorf("the widget shows %q, with bubbles %q", widget.Text(), h.Bubbles())
	}
}

func TestModelStartsAndStopsTheTimer(t *testing.T) {
	h := plugintest.Load(t, ".")
	widget := h.View("timer")
	h.Script(plugintest.Call("pomodoro_start", `{"minutes": 40}`), plugintest.Say("Go!"))
	h.Chat("Help me focus.")
	widget.Find("Focus: 40 min left")
	h.Script(plugintest.Call("pomodoro_stop", `{}`), plugintest.Say("Stopped."))
	h.Chat("Enough.")
	widget.Find("Focus")
}

func TestRoundSurvivesARestart(t *testing.T) {
	h := plugintest.Load(t, ".")
	h.Chat("/pomodoro 10")
	h.Advance(210 * time.Second)
	h.Restart()
	wantStatus(t, h, "Focus: 7 min left")
	h.Advance(390 * time.Second)
	wantStatus(t, h, "Break: 5 min left")
}

func TestCommandCompletesAndRefusesNonsense(t *testing.T) {
	h := plugintest.Load(t, ".")
	if got := h.Complete("/pomodoro sto"); !slices.Equal(got, []string{"/pomodoro stop"}) {
		t.Errorf("completions = %q", got)
	}
	for _, args := range []string{"soon", "0", "-5", "181"} {
		if got, err := h.TryChat("/pomodoro " + args); err == nil {
			t.Errorf("%s gave %q", args, got)
		}
	}
}

func TestOtherPluginsHearOfAFinishedRound(t *testing.T) {
	h := plugintest.Load(t, ".")
	h.Chat("/pomodoro 2")
	h.Advance(2 * time.Minute)
	for _, e := range h.Events() {
		if e.Name == "pomodoro.finished" && e.Payload.Text("phase") == "Focus" && e.Payload.Int("minutes") == 2 {
			return
		}
	}
	t.Errorf("the events were %v", h.Events())
}
