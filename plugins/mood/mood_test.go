package mood

import (
	"strings"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/pluginapi/plugintest"
)

func say(h *plugintest.Host, text string) {
	h.Script(plugintest.Say("Mm."))
	h.Chat(text)
}

func wantMood(t *testing.T, h *plugintest.Host, want string) {
	t.Helper()
	if got := h.Chat("/mood"); got != "Feeling "+want+"." {
		t.Errorf("/mood = %q, want %s", got, want)
	}
}

func TestAMessageColoursItsOwnReply(t *testing.T) {
	h := plugintest.Load(t, ".")
	for text, want := range map[string]string{
		"Thanks!":             "cheerful",
		"谢谢，你真可爱，我很开心":        "delighted",
		"いつもありがとう":            "cheerful",
		"I'm not very happy.": "a little down",
		"我不开心":                "a little down",
		"Whatever, a glove.":  "calm",
	} {
		h.Chat("/mood reset")
		say(h, text)
		if prompt := h.Prompt(); !strings.Contains(prompt, "Your mood: "+want) || !strings.Contains(prompt, "colour your tone") {
			t.Errorf("after %q, want %s in:\n%s", text, want, prompt)
		}
	}
}

func TestMoodSurvivesARestartAndFades(t *testing.T) {
	h := plugintest.Load(t, ".")
	say(h, strings.Repeat("Awful. ", 20))
	h.Restart()
	wantMood(t, h, "gloomy")
	h.Advance(30 * time.Minute)
	wantMood(t, h, "a little down")
	h.Advance(time.Hour)
	wantMood(t, h, "calm")
}

func TestSliderMakesAMoodLinger(t *testing.T) {
	h := plugintest.Load(t, ".")
	h.View("mood").Slide("Lingers", 120)
	say(h, "Yay, great, wonderful, thanks!")
	h.Advance(time.Hour)
	wantMood(t, h, "delighted")
}

func TestClicksCheerUnlessSwitchedOff(t *testing.T) {
	h := plugintest.Load(t, ".")
	panel := h.View("mood")
	h.Emit(pluginapi.EventPetClicked, nil)
	if got := panel.Find("Feeling").Number; got <= 0.5 {
		t.Errorf("after a click the bar is at %v", got)
	}
	panel.Click("Reset")
	panel.Click("Cheers up when clicked")
	h.Emit(pluginapi.EventPetClicked, nil)
	if panel.Find("Feeling").Number != 0.5 || !panel.Find("Reset").Disabled {
		t.Errorf("the mood has moved: %+v", panel.Elements())
	}
}
