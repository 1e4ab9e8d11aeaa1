package floorplan

import (
	"flag"
	"image"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line is read later, and may give another
	m.Run()
}

func point(t *rapid.T, name string, least, most image.Point) image.Point {
	return image.Pt(rapid.IntRange(least.X, most.X).Draw(t, name+".x"), rapid.IntRange(least.Y, most.Y).Draw(t, name+".y"))
}

func TestEveryPartIsOnTheScreenWhereverTheCharacterIsPut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scale := rapid.SampledFrom([]float32{1, 1.25, 1.5, 2}).Draw(t, "scale")
		body := Body{Figure: point(t, "figure", image.Pt(20, 20), image.Pt(2000, 3000)), Scale: scale}
		body.Bar = image.Pt(body.scaled(340), body.scaled(47))
		screen := image.Rectangle{Max: point(t, "screen", image.Pt(body.scaled(360), body.scaled(570)), image.Pt(3840, 2160))}.
			Add(point(t, "corner", image.Pt(-4000, -4000), image.Pt(4000, 4000)))
		fit := body.Fit(screen.Size())
		body.Figure = image.Pt(int(float64(body.Figure.X)*fit), int(float64(body.Figure.Y)*fit))

		stance := body.Stand(point(t, "foot", image.Pt(-9000, -9000), image.Pt(9000, 9000)), screen)
		if again := body.Stand(stance.Window.Min.Add(stance.Foot), screen); again != stance {
			t.Fatalf("the place that is saved from %v gives %v", stance, again)
		}
		plan := body.Arrange(stance)
		if least := body.scaled(leastRoom - 2*tail); plan.Room < least {
			t.Fatalf("a card has %d pixels", plan.Room)
		}
		card := point(t, "card", image.Pt(body.Bar.X, 0), image.Pt(body.Bar.X, plan.Room))
		bubbleAt, cardAt := plan.Speech(point(t, "bubble", image.Pt(50, 0), image.Pt(body.Bar.X, plan.Room-card.Y)), card)
		if !stance.Window.In(screen) {
			t.Fatalf("the window is at %v", stance.Window)
		}
		parts := []image.Rectangle{plan.Figure, plan.Bar, bubbleAt, cardAt, plan.Completions(body.scaled(250))}
		for i, part := range parts {
			if !part.Add(stance.Window.Min).In(stance.Window) {
				t.Fatalf("part %d of %v is outside %v", i, parts, stance)
			}
		}
		if bubbleAt.Overlaps(cardAt) || bubbleAt.Overlaps(plan.Bar) || cardAt.Overlaps(plan.Bar) {
			t.Fatalf("%v overlap", parts)
		}
	})
}

func TestBubbleGoesToTheRoomierSideWhenThereIsNoRoomAbove(t *testing.T) {
	body, screen := Body{Figure: image.Pt(240, 240), Bar: image.Pt(340, 47), Scale: 1}, image.Rect(0, 0, 1280, 800)
	for foot, want := range map[image.Point]Side{{1000, 780}: Above, {1000, 300}: Left, {200, 300}: Right} {
		stance := body.Stand(foot, screen)
		plan := body.Arrange(stance)
		bubble, _ := plan.Speech(image.Pt(340, plan.Room), image.Point{})
		if stance.Speech != want || bubble.Overlaps(plan.Figure) || stance.Window.Min.Add(stance.Foot) != foot {
			t.Errorf("at %v the stance is %v, with the bubble at %v and the figure at %v", foot, stance, bubble, plan.Figure)
		}
	}
}

func TestCharacterTakesTheNearestScreen(t *testing.T) {
	body := Body{Figure: image.Pt(240, 240), Bar: image.Pt(340, 47), Scale: 1}
	screens := []image.Rectangle{image.Rect(0, 0, 1280, 800), image.Rect(-1920, 0, 0, 1080), image.Rect(0, 800, 1280, 1600)}
	for foot, want := range map[image.Point]int{{600, 800}: 0, {-5, 700}: 1, {-5000, 0}: 1, {3000, 1500}: 2} {
		if got := body.Screen(foot, screens); got != screens[want] {
			t.Errorf("at %v it takes %v", foot, got)
		}
	}
}
