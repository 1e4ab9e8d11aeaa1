package app_test

import (
	"fmt"
	"testing"

	"tomo/app/settings"
	"tomo/pluginapi"
	"tomo/pluginapi/plugintest"
)

const spy = `reg.Renderer(api.Renderer{Name: "Spy", Draw: func(s api.Scene) (api.Frame, error) {
	if s.Expression == "angry" { panic("boom") }
	ctx.SetInput(fmt.Sprint(s.Character.Name, " ", s.Expression, " ", s.Speech, s.GazeX, s.GazeY, s.Scale))
	return api.Frame{Layers: []api.Layer{{Pixels: image.NewRGBA(image.Rect(0, 0, 4, 4)), X: 7}}}, nil
}})`

func TestCharacterChoosesItsRendererAndThePortraitStandsIn(t *testing.T) {
	w := newWorld(t)
	w.add("p", "renderer", spy)
	w.setup.Renderer = "SPY"
	w.start()
	frame, err := w.Pose(pluginapi.Scene{Speech: 0.5, GazeX: -1, GazeY: 0.25, Scale: 2})
	w.must(err)
	w.equal(frame.Layers[0].X, 7.0)
	w.equal(w.Seen().Input, "Tomo neutral 0.5 -1 0.25 2")
	w.equal(w.Picture().Image.Rect.Dx(), 440)

	w.equal(w.chat("hi", plugintest.Say("[sad] Oh.")), "Oh.")
	w.Picture()
	w.contains(w.Seen().Input, "Tomo sad")

	w.chat("hi", plugintest.Say("[angry] No."))
	w.equal(w.Picture().Renderer, "portrait")
	w.contains(fmt.Sprint(w.Seen().Warnings), `drawn by "Spy"`, "boom")
}

func TestMissingRendererIsReportedAndThePortraitDrawn(t *testing.T) {
	w := newWorld(t)
	w.setup.Renderer = "live2d"
	w.start()
	w.equal(w.Picture().Renderer, "portrait")
	w.contains(fmt.Sprint(w.Seen().Warnings), `"live2d"`)
}

func TestRendererHearsOfClicksSilentWordsAndReducedMotion(t *testing.T) {
	w := newWorld(t)
	w.add("p", "renderer", `reg.Renderer(api.Renderer{Name: "spy", Draw: func(s api.Scene) (api.Frame, error) {
		ctx.SetInput(fmt.Sprint(s.Pokes, s.PokeX, s.GazeX, s.ReducedMotion))
		if s.Talking { ctx.ShowBubble("talking") }
		return api.Frame{}, nil
	}})`)
	w.setup.Renderer = "spy"
	w.start()
	w.PetClicked(30, 40)
	w.Stage().SetGaze(1, 0)
	w.Picture()
	w.equal(w.Seen().Input, "1 30 1 false")

	w.must(w.SetAppearance(func(a *settings.Appearance) { a.ReducedMotion = true }))
	w.Picture()
	w.equal(w.Seen().Input, "1 30 0 true")
	w.equal(w.Stage().WantsGaze(), false)

	w.must(w.ChangeVoice(func(v *settings.Voice) { v.Enabled = false }))
	w.chat("hi", plugintest.Say("Words that nobody says out loud."))
	w.Picture()
	w.contains(fmt.Sprint(w.Seen().Bubbles), "talking")
}

func TestNothingIsDrawnWhileHidden(t *testing.T) {
	w := newWorld(t)
	w.add("p", "renderer", spy)
	w.setup.Renderer = "spy"
	w.start()
	w.Picture()
	w.PetHidden(true)
	w.Stage().SetExpression("sad")
	w.Picture()
	w.contains(w.Seen().Input, "neutral")
	w.PetHidden(false)
	w.Picture()
	w.contains(w.Seen().Input, "sad")
}

func TestEachCharacterHasItsOwnConversationAndABrokenOneChangesNothing(t *testing.T) {
	w := one(t, "", "")
	w.chat("for Tomo")
	w.must(w.Become("other"))
	w.chat("for the other")
	w.equal(len(w.Seen().Requests[1].Messages), 1)
	w.write("characters/broken/character.yaml", "name: Broken\nportraits:\n  neutral: absent.png")
	w.contains(fmt.Sprint(w.UseCharacter("broken")), "character.yaml:3:", "absent.png")
	w.contains(fmt.Sprint(w.UseCharacter("otter")), `did you mean "other"`)
	w.start()
	w.equal(w.Character().ID, "other")
}
