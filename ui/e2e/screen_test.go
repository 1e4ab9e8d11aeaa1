package e2e

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"testing"

	"tomo/ui/rig"
)

const (
	regionWindow     = "Pick a region"
	screenConfigFile = ".config/tomo/plugin-config/screen.yaml"
)

// sentPicture waits for a request, and returns the one picture in it.
func (d *desk) sentPicture(model *rig.Model, request int) (file []byte, pixels *image.RGBA) {
	d.Helper()
	d.await("the request is sent", func() bool { return len(model.Requests()) > request })
	files := d.picturesIn(model.Requests()[request])
	if len(files) != 1 {
		d.Fatalf("request %d holds %d pictures", request, len(files))
	}
	decoded, err := png.Decode(bytes.NewReader(files[0]))
	d.must(err)
	pixels = image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return files[0], pixels
}

// sign is the size of the red sign on the character, in pixels of its colour.
func (d *desk) sign() int {
	above := d.window("Tomo")
	above.Max.Y = d.panel(0).Min.Y
	return rig.Count(d.Capture(above), rig.Danger)
}

func TestScreenIsRefusedWithNoWindow(t *testing.T) {
	u := newUser(t)
	u.tomo("tool", "call", "look_at_screen", "--yes").fails("no tool named")
	u.write(screenConfigFile, "on_request: true")
	u.tomo("tool", "call", "look_at_screen", "--yes").fails("only from Tomo's window")
}

func TestLookAtTheScreenIsApprovedShownSentOnceAndNotStored(t *testing.T) {
	d := newDesk(t, false)
	model := d.model(rig.Call("look_at_screen", "{}"), rig.Say("A tidy desktop."))
	d.write(screenConfigFile, "{on_request: true, scheduled: true}")
	d.open()
	d.await("the schedule's sign is up", func() bool { return d.sign() > 200 })
	d.snap("watching")
	d.send("What do you see?")
	d.await("it asks", func() bool { return len(d.panels()) > 2 })
	d.snap("asking")
	d.press("Tomo", rig.Primary, 0)
	d.await("the sign tells of the capture", func() bool { return d.sign() > 2000 })
	d.snap("looking")
	file, pixels := d.sentPicture(model, 1)
	if pixels.Rect != rig.Screen() || rig.Count(pixels, rig.Panel) == 0 {
		t.Errorf("the picture is %v, and is not of the screen", pixels.Rect)
	}
	d.awaitHistory("A tidy desktop.")
	d.send("Thanks.")
	d.await("the next request is sent", func() bool { return len(model.Requests()) > 2 })
	if len(d.picturesIn(model.Requests()[2])) > 0 || d.keeps(file) {
		t.Error("the capture was sent again, or stored")
	}
	if d.quit(); d.keeps(file) {
		t.Error("the capture was stored on the way out")
	}
	d.user.tomo("history", "verify").prints("only by their hash")
}

// pickRegion opens the picker from the paper clip's menu.
func (d *desk) pickRegion() {
	d.Helper()
	d.focusInput()
	d.do("key", "shift+Tab", "space", "Up", "Return")
	d.await("the screen is frozen", func() bool {
		bounds, _ := d.Window(regionWindow)
		return bounds == rig.Screen() && rig.Count(d.Capture(image.Rect(0, 0, bounds.Dx(), 100)), rig.Panel) > 0
	})
}

// sendChip waits for the picker to end, and sends what it has attached.
func (d *desk) sendChip(restingBar image.Rectangle) {
	d.Helper()
	d.await("a chip is in the bar", func() bool {
		_, picking := d.Window(regionWindow)
		return !picking && rig.Count(d.Capture(restingBar.Sub(image.Pt(0, restingBar.Dy()))), rig.Panel) > 20*restingBar.Dx()
	})
	d.still(func() image.Rectangle { return restingBar })
	d.snap("chip")
	d.click(image.Pt(rig.Middle(restingBar).X, restingBar.Max.Y-20))
	d.do("type", "What is this?")
	d.do("key", "Return")
}

func TestRegionIsPickedToThePixelOnAScaledDisplay(t *testing.T) {
	d := newDesk(t, true)
	d.setenv("FYNE_SCALE", "1.3")
	model := d.model(rig.Say("A corner."))
	d.open()
	bar := d.panel(0)
	d.pickRegion()
	d.do("key", "Escape")
	d.await("Esc cancels", func() bool { return d.panel(0) == bar })

	region := image.Rect(bar.Min.X-40, bar.Min.Y+10, bar.Min.X+25, bar.Max.Y-10)
	want := d.still(func() image.Rectangle { return region })
	d.pickRegion()
	d.do("mousemove", region.Max.X, region.Max.Y, "sleep", 0.1, "mousedown", 1, "sleep", 0.1, "mousemove", region.Min.X, region.Min.Y)
	d.await("the region is not dimmed", func() bool { return rig.Count(d.Capture(region), rig.Panel) > 0 })
	d.snap("band")
	d.do("mouseup", 1)
	d.sendChip(bar)
	if _, got := d.sentPicture(model, 0); got.Rect.Size() != region.Size() || rig.Count(got, rig.Panel) != rig.Count(want, rig.Panel) {
		t.Errorf("sent %v, which is not what %v showed", got.Rect, region)
	}
}

func TestRegionIsPickedFromTheKeyboard(t *testing.T) {
	d := newDesk(t, false)
	model := d.model(rig.Say("The middle."))
	d.open()
	bar, screen := d.panel(0), rig.Screen().Size()
	d.pickRegion()
	d.snap("frozen")
	d.do("key", "Left", "Left", "shift+Right", "Return")
	d.sendChip(bar)
	if _, got := d.sentPicture(model, 0); got.Rect.Size() != screen.Div(2).Add(image.Pt(screen.X/64, 0)) {
		t.Errorf("sent %v of %v", got.Rect, screen)
	}
}
