package e2e

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	"tomo/ui/rig"
)

// character bounds the default character's fur, once that is on the screen.
func (d *desk) character() (fur image.Rectangle) {
	d.Helper()
	d.await("the character appears", func() bool {
		fur = image.Rectangle{}
		for _, patch := range rig.Patches(d.Capture(rig.Screen()), rig.Fur) {
			fur = fur.Union(patch)
		}
		return !fur.Empty()
	})
	return fur
}

func (d *desk) drag(from, to image.Point) {
	d.Helper()
	d.do("mousemove", from.X, from.Y, "sleep", 0.1, "mousedown", 1, "sleep", 0.1, "mousemove", from.X-30, from.Y-10, "sleep", 0.2,
		"mousemove", to.X, to.Y, "sleep", 0.2, "mouseup", 1)
}

func (d *desk) awaitState(what, state string, on bool) {
	d.Helper()
	d.window("Tomo")
	d.await(what, func() bool { return d.InState("Tomo", state) == on })
}

func (d *desk) awaitGone(title string) {
	d.Helper()
	d.await(title+" leaves the screen", func() bool {
		_, shown := d.Window(title)
		return !shown
	})
}

func (d *desk) launchAgain() {
	d.Helper()
	if second := d.start(d.command(desktopBuild)); second.Wait() != 0 || !strings.Contains(second.Output(), "already running") {
		d.Errorf("a second launch printed %q", second.Output())
	}
}

// seeThrough reports whether the window's empty corner shows the backdrop.
func (d *desk) seeThrough() bool {
	corner := d.window("Tomo").Min.Add(image.Pt(10, 10))
	return rig.Count(d.Capture(image.Rectangle{corner, corner.Add(image.Pt(8, 8))}), rig.Backdrop) == 64
}

func TestCharacterStaysTransparentAsACompositorComesAndGoes(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say())
	d.open()
	d.character()
	d.StopCompositor()
	d.await("the window is cut to shape", func() bool { return d.seeThrough() && d.sees(rig.Fur) && len(d.panels()) == 2 })
	d.snap("plain")
	d.must(d.StartCompositor())
	d.await("the window is composited", func() bool { return d.seeThrough() && d.sees(rig.Fur) && len(d.panels()) == 2 })
	d.quit()
}

func TestCharacterDraggedPastACornerStaysWholeWithItsBubbleBeside(t *testing.T) {
	d := newDesk(t, false)
	d.model(rig.Say())
	d.open()
	fur, bubble := d.character(), d.panel(1)
	d.drag(d.face(), image.Pt(0, 0))
	d.await("all of it is in the corner", func() bool {
		now, panels := d.character(), d.panels()
		return now.Min.X < 100 && now.Min.Y < 100 && now.Dx() > fur.Dx()*9/10 && now.Dy() > fur.Dy()*9/10 &&
			len(panels) == 2 && panels[0].Min.X > now.Max.X && panels[0].Dx() == bubble.Dx()
	})
	d.snap("corner")
	d.do("mousemove", d.face().X-40, d.face().Y, "click", 3)
	d.await("the menu opens", func() bool { return rig.Count(d.Capture(image.Rect(0, 400, 400, 420)), rig.Panel) > 0 })
	d.snap("menu")
	d.do("mousemove", 1000, 700, "click", 1)
	d.await("a click elsewhere closes it", func() bool { return rig.Count(d.Capture(image.Rect(0, 400, 400, 420)), rig.Panel) == 0 })
}

func TestCharacterLeavesAMonitorThatGoesAndReturnsWithIt(t *testing.T) {
	d := newDesk(t, false)
	left, right := image.Rect(0, 0, 640, 500), image.Rect(640, 0, 1280, 800)
	d.must(d.SetMonitors(left, right))
	d.write(settingsFile, "place: {x: 1000, y: 780}\n")
	d.model(rig.Say())
	d.open()
	before := d.window("Tomo")
	d.must(d.SetMonitors(left))
	d.await("it moves over", func() bool { return d.window("Tomo").In(left) && d.character().In(left) && len(d.panels()) == 2 })
	d.snap("unplugged")
	d.must(d.SetMonitors(left, right))
	d.await("it moves back", func() bool { return d.window("Tomo") == before })
}

func TestWheelWithControlScalesTheCharacter(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say())
	d.open()
	fur, bar, face := d.character(), d.panel(0), d.face()
	d.do("mousemove", face.X, face.Y, "sleep", 0.1, "click", 5, "sleep", 0.2, "keydown", "ctrl", "click", "--repeat", 5, "--delay", 20, 4)
	d.await("the scale is saved", func() bool { return strings.Contains(d.read(settingsFile), "scale: 1.5") })
	d.do("keyup", "ctrl")
	d.await("it grows where it stands", func() bool { return d.character().Dy() > fur.Dy()*14/10 && d.panel(0).Max.Y == bar.Max.Y })
	d.snap("large")
}

func TestCharacterIsWholeAndClickableOnAScaledDisplay(t *testing.T) {
	d := newDesk(t, false)
	d.must(d.SetDPI(144))
	d.model(rig.Say())
	d.open()
	fur := d.character()
	d.snap("scaled")
	if window := d.window("Tomo"); !window.In(rig.Screen()) || d.panel(0).Dx() < 500 {
		t.Errorf("the window is at %v, and its bar at %v", window, d.panel(0))
	}
	d.click(rig.Middle(fur))
	d.click(image.Pt(d.window("Tomo").Min.X+10, rig.Middle(fur).Y))
	d.await("only the click beside it falls through", func() bool { return d.BackdropClicks() == 1 })
}

func TestCharacterGivesWayToItsOwnWindows(t *testing.T) {
	d := newDesk(t, false)
	d.model(rig.Say())
	d.open()
	d.awaitState("it is on top", "ABOVE", true)
	d.focusInput()
	d.do("key", "ctrl+comma")
	d.awaitState("it leaves the top", "ABOVE", false)
	d.await("the settings cover it", func() bool {
		return rig.Count(d.Capture(d.window(settingsWindow).Intersect(d.window("Tomo"))), rig.Fur) == 0
	})
	d.do("search", "--name", "^"+settingsWindow+"$", "windowmove", 0, 0, "windowsize", 900, 500)
	d.awaitState("it returns once they are clear of it", "ABOVE", true)
	d.do("key", "Escape")
	d.awaitGone(settingsWindow)
	d.focusInput()
	d.do("key", "ctrl+comma")
	d.awaitState("it leaves the top again", "ABOVE", false)
	d.do("key", "ctrl+w")
	d.awaitGone(settingsWindow)
	d.awaitState("it returns", "ABOVE", true)
}

func TestHiddenCharacterComesBackByTheTrayOrASecondLaunch(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say())
	d.open()
	place := d.window("Tomo")
	back := func(inTray bool) {
		t.Helper()
		d.awaitState("it is on top", "ABOVE", true)
		d.awaitState("it is in the tray or the task bar", "SKIP_TASKBAR", inTray)
		d.await("it is where it was", func() bool { return d.window("Tomo") == place && d.sees(rig.Fur) && len(d.panels()) == 2 })
	}
	d.focusInput()
	d.do("key", "ctrl+h")
	d.awaitGone("Tomo")
	d.launchAgain()
	back(false)

	tray, err := d.StartTray()
	d.must(err)
	defer tray.Close()
	back(true)
	for _, bringBack := range []func(){func() { d.must(tray.Choose("Show")) }, func() { d.must(tray.Tap()) }, d.launchAgain} {
		d.must(tray.Choose("Hide"))
		d.awaitGone("Tomo")
		bringBack()
		back(true)
	}
	d.must(tray.Choose("Hide"))
	d.awaitGone("Tomo")
	tray.Close()
	back(false)
	d.quit()
}

func TestTraySpeaksTheInterfacesLanguageAndQuits(t *testing.T) {
	d := newDesk(t, true)
	tray, err := d.StartTray()
	d.must(err)
	defer tray.Close()
	d.write(settingsFile, "appearance: {language: zh, on_top: false}\n")
	d.open()
	d.awaitState("it leaves the task bar", "SKIP_TASKBAR", true)
	if d.InState("Tomo", "ABOVE") {
		t.Error("it is on top against the setting")
	}
	d.must(tray.Choose("退出"))
	if code := d.tomo.Wait(); code != 0 || d.tomo.Output() != "" {
		t.Errorf("quitting gave exit code %d and printed %q", code, d.tomo.Output())
	}
}

func TestOrdinaryWindowCanBeResizedAndTalkedTo(t *testing.T) {
	d := newDesk(t, true)
	d.write(settingsFile, "appearance: {window: ordinary}\n")
	d.model(rig.Say("In a frame."))
	d.open()
	d.character()
	if d.snap("open"); d.seeThrough() || d.InState("Tomo", "ABOVE") {
		t.Error("the window floats")
	}
	shot, beside := d.Capture(rig.Screen()), d.face().Sub(image.Pt(105, 0))
	if near, far := shot.At(beside.X, beside.Y), shot.At(beside.X-30, beside.Y); near != far {
		t.Errorf("the character's picture has the background %v, and the window %v", near, far)
	}
	d.do("search", "--name", "^Tomo$", "windowsize", 600, 480)
	d.await("the bar keeps to the middle of the bottom", func() bool {
		window, bar := d.window("Tomo"), d.panel(0)
		return window.Dx() == 600 && bar.Max.Y > window.Max.Y-12 && bar.Min.X > window.Min.X+100
	})
	d.send("hello")
	d.awaitHistory("Tomo: In a frame.")
	d.snap("resized")
}

func TestFileDroppedOnTheBarIsAttached(t *testing.T) {
	d := newDesk(t, true)
	model := d.model(rig.Say("Read."))
	d.write("a note.txt", "the kettle is on")
	d.open()
	bar := d.panel(0)
	d.must(d.DropAt("Tomo", rig.Middle(bar), filepath.Join(d.home, "a note.txt")))
	d.await("the bar shows it", func() bool { return d.panel(0).Dy() > bar.Dy() })
	d.bubble()
	d.send("look")
	d.awaitHistory("Tomo: Read.")
	contains(t, model.Requests()[0].Body, "the kettle is on")
}

func TestLaunchAtLoginKeepsEachHomeApart(t *testing.T) {
	u := newUser(t)
	portable := filepath.Join(u.home, "on a stick")
	u.tomo("autostart").prints("off")
	u.tomo("--home", portable, "autostart", "on").prints("on")
	u.tomo("autostart").prints("off")
	entries, _ := filepath.Glob(filepath.Join(u.home, ".config/autostart/*.desktop"))
	if len(entries) != 1 {
		t.Fatalf("the entries are %v", entries)
	}
	contains(t, u.read(".config/autostart/"+filepath.Base(entries[0])), `"--home" "`+portable+`"`)
	u.setenv("TOMO_HOME", portable)
	u.tomo("autostart").prints("on")
	u.tomo("autostart", "off").prints("off")
	u.tomo("autostart", "maybe").fails(`"maybe"`)
}

func TestSubmenuIsShownWithoutACompositor(t *testing.T) {
	d := newDesk(t, false)
	d.model(rig.Say())
	d.open()
	covered := func() int {
		window := d.window("Tomo")
		return window.Dx()*window.Dy() - rig.Count(d.Capture(window), rig.Backdrop)
	}
	bare, bar := covered(), d.panel(0)
	d.click(image.Pt(bar.Min.X+22, bar.Max.Y-22))
	d.await("the menu opens", func() bool { return covered() > bare+20_000 })
	d.still(func() image.Rectangle { return d.window("Tomo") })
	menu := covered()
	d.await("an item opens a submenu", func() bool {
		d.do("key", "Down", "Right", "sleep", 0.2)
		return covered() > menu+5_000
	})
	d.snap("open")
}

func TestWindowChangesItsKindAndScaleAtOnce(t *testing.T) {
	d := newDesk(t, false)
	d.model(rig.Say())
	d.write(settingsFile, "appearance: {window: floating}\n")
	d.open()
	place, height := d.window("Tomo"), d.character().Dy()
	d.write(settingsFile, "appearance: {window: ordinary, scale: 1.5}\n")
	d.await("it has a background", func() bool { return !d.seeThrough() && d.character().Dy() > height*13/10 })
	d.awaitState("it leaves the top", "ABOVE", false)
	d.snap("ordinary")
	d.write(settingsFile, "appearance: {window: floating}\n")
	d.await("it floats where it did", func() bool { return d.window("Tomo") == place && d.seeThrough() && d.character().Dy() < height*12/10 })
	d.awaitState("it is on top", "ABOVE", true)
	d.snap("floating")
}
