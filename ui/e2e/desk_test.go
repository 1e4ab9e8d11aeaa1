package e2e

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tomo/ui/rig"
)

// A desk is a user with a screen. It knows things on the screen by their colours.
type desk struct {
	*user
	*rig.Display
	tomo *rig.Process
}

func newDesk(t *testing.T, composited bool) *desk {
	if missing := rig.MissingPrograms(); len(missing) > 0 {
		if os.Getenv("TOMO_TEST_WINDOW") != "" {
			t.Fatalf("missing %v", missing)
		}
		t.Skipf("window tests need %v, which make test installs", missing)
	}
	d := &desk{user: newUser(t)}
	var err error
	d.Display, err = rig.StartDisplay(d.home, composited)
	d.must(err)
	d.Cleanup(d.Close)
	d.env = d.Env
	return d
}

// open starts the desktop, and waits for the input bar and the bubble or a card.
func (d *desk) open(args ...string) {
	d.Helper()
	d.openBuild(desktopBuild, args...)
}

func (d *desk) openBuild(build func() (string, error), args ...string) {
	d.Helper()
	d.tomo = d.start(d.command(build, args...))
	d.Cleanup(func() {
		if d.Failed() {
			d.snap("failure")
			d.Log(d.tomo.Output())
		}
	})
	d.await("the window opens", func() bool { return len(d.panels()) > 1 })
}

func (d *desk) quit() {
	d.Helper()
	d.focusInput()
	d.do("key", "ctrl+q")
	if code := d.tomo.Wait(); code != 0 || d.tomo.Output() != "" {
		d.Errorf("quitting gave exit code %d and printed %q", code, d.tomo.Output())
	}
}

// snap saves a screenshot, if TOMO_TEST_SHOTS names a folder for them.
func (d *desk) snap(name string) {
	if dir := os.Getenv("TOMO_TEST_SHOTS"); dir != "" {
		var file bytes.Buffer
		d.must(png.Encode(&file, d.Capture(rig.Screen())))
		d.must(os.WriteFile(filepath.Join(dir, strings.ReplaceAll(d.Name(), "/", "-")+"-"+name+".png"), file.Bytes(), 0o600))
	}
}

func (d *desk) do(args ...any) {
	d.Helper()
	_, err := d.Xdotool(args...)
	d.must(err)
}

func (d *desk) click(at image.Point) {
	d.Helper()
	d.do("mousemove", at.X, at.Y, "sleep", 0.1, "click", 1, "sleep", 0.1)
}

func (d *desk) window(title string) (bounds image.Rectangle) {
	d.Helper()
	d.await(title+" is on the screen", func() (ok bool) {
		bounds, ok = d.Window(title)
		return ok
	})
	return bounds
}

// panels lists the card, the bubble and the input bar, as far as they are shown.
func (d *desk) panels() (panels []image.Rectangle) {
	pet, ok := d.Window("Tomo")
	if !ok {
		return nil
	}
	return rig.Patches(d.Capture(pet), rig.Panel)
}

// panel counts from the bottom: 0 is the input bar, and 1 the bubble.
func (d *desk) panel(fromBottom int) image.Rectangle {
	if panels := d.panels(); fromBottom < len(panels) {
		return panels[len(panels)-1-fromBottom]
	}
	return image.Rectangle{}
}

func (d *desk) bubble() *image.RGBA { return d.still(func() image.Rectangle { return d.panel(1) }) }

// still captures an area once it has stopped changing.
func (d *desk) still(area func() image.Rectangle) (shot *image.RGBA) {
	d.Helper()
	d.await("the picture is still", func() bool {
		before := d.Capture(area())
		time.Sleep(250 * time.Millisecond)
		shot = d.Capture(area())
		return !shot.Rect.Empty() && bytes.Equal(before.Pix, shot.Pix)
	})
	return shot
}

func (d *desk) sees(c rig.Color) bool { return rig.Count(d.Capture(rig.Screen()), c) > 0 }

// bar waits for the input bar, which a closing window may still cover.
func (d *desk) bar() (bounds image.Rectangle) {
	d.Helper()
	d.await("the input bar shows", func() bool {
		bounds = d.panel(0)
		return !bounds.Empty()
	})
	return bounds
}

// dismiss closes the window that has the keyboard.
func (d *desk) dismiss(title string) {
	d.Helper()
	d.do("key", "ctrl+w")
	d.awaitGone(title)
}

// face is a point on the default character.
func (d *desk) face() image.Point {
	bar := d.bar()
	return image.Pt(rig.Middle(bar).X, bar.Min.Y-150)
}

func (d *desk) focusInput() {
	d.Helper()
	bar := d.bar()
	d.click(image.Pt(bar.Max.X-70, bar.Max.Y-20))
}

func (d *desk) send(text string) {
	d.Helper()
	d.focusInput()
	d.do("type", text)
	d.do("key", "Return")
}

// press clicks a button in a window: the nth of its colour, in reading order.
func (d *desk) press(title string, c rig.Color, nth int) {
	d.Helper()
	corner := d.window(title).Min
	d.do("mousemove", corner.X+2, corner.Y+2) // a button under the pointer has another colour
	var buttons []image.Rectangle
	find := func() bool {
		buttons = rig.Patches(d.Capture(d.window(title)), c)
		return nth < len(buttons)
	}
	d.await("the button appears", find)
	time.Sleep(500 * time.Millisecond) // a new card ignores clicks at first
	d.await("the button stays", find)
	d.click(rig.Middle(buttons[nth]))
}
