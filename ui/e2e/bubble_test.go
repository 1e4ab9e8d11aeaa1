package e2e

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"tomo/ui/rig"
)

func TestBubbleGrowsAndPagesBack(t *testing.T) {
	d := newDesk(t, false)
	long := "Here is **the plan**:\n\n1. Boil `water`\n2. 泡一杯绿茶，慢慢喝。\n\n" + strings.Repeat("Then wait a little while. ", 8)
	d.model(rig.Say("Short."), rig.Say(long))
	d.open()
	d.send("one")
	d.awaitHistory("Short.")
	short := d.bubble()
	d.send("two")
	d.awaitHistory("the plan")
	grown := d.bubble()
	if d.snap("grown"); grown.Rect.Dy() < 3*short.Rect.Dy() {
		t.Errorf("the bubble has grown from %v to only %v", short.Rect, grown.Rect)
	}
	d.click(image.Pt(grown.Rect.Min.X+12, rig.Middle(grown.Rect).Y))
	d.await("the arrow turns back", func() bool { return d.panel(1).Dy() == short.Rect.Dy() })
	d.snap("back")
	d.do("key", "ctrl+Page_Down")
	d.await("the key turns forward", func() bool { return bytes.Equal(d.Capture(d.panel(1)).Pix, grown.Pix) })
}

func TestBubbleHidesAndAClickBringsItBack(t *testing.T) {
	d := newDesk(t, true)
	d.write(settingsFile, "appearance: {bubble_seconds: 1.5}\n")
	d.model(rig.Say())
	d.open()
	d.await("the bubble hides", func() bool { return len(d.panels()) == 1 })
	d.click(d.face())
	d.await("it is back", func() bool { return len(d.panels()) == 2 })
}
