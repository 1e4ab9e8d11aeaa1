//go:build cgo

// Package float makes a frameless, transparent, always-on-top Fyne window, or an
// ordinary one where that cannot be had. Fyne has no API for it, so it reaches the
// GLFW window underneath. Everything here runs on the main thread.
package float

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// A Window floats over the desktop.
type Window struct {
	fyne.Window
	Hooks
	Desktop Desktop

	do       func(func())
	system   windowSystem
	native   *glfw.Window
	creating bool
	floating bool
	onTop    bool
	listed   bool
	hidden   bool
	origin   image.Point // on the screen
	cursor   image.Point // in the window, as last heard

	input, visible region
}

// Hooks hear what happens to a Window. All must be set before the main loop starts.
type Hooks struct {
	OnDesktop func()            // the Desktop has changed
	OnHidden  func(hidden bool) // by whatever means
	OnBlur    func()            // the keyboard has gone elsewhere
	OnDrop    func(at fyne.Position, paths []string)
}

// New returns a window that is not yet on the screen. do runs a function on the main
// thread.
func New(app fyne.App, title string, do func(func())) (*Window, error) {
	driver, ok := app.Driver().(desktop.Driver)
	if !ok {
		return nil, errors.New("this is not a desktop")
	}
	w := &Window{Window: driver.CreateSplashWindow(), do: do, listed: true}
	w.SetTitle(title)
	w.system = connect(w)
	w.Desktop = w.system.survey()
	return w, nil
}

// Open creates the window. One that floats starts a pixel in size, so that nothing is
// seen of it until it has been placed and filled.
func (w *Window) Open(floating bool) error {
	if w.Desktop.Floats {
		glfw.WindowHint(glfw.TransparentFramebuffer, glfw.True)
	}
	glfw.WindowHint(glfw.FocusOnShow, glfw.False)
	hintClass()
	defer hintClass()
	defer glfw.DefaultWindowHints()
	w.SetFixedSize(floating) // a tiling manager looks at this once
	if floating {
		w.Resize(fyne.NewSquareSize(1))
	}
	w.creating, w.floating = true, floating
	w.Show()
	w.creating = false
	if w.native = nativeOf(w.Window); w.native == nil {
		return errors.New("the window has no OpenGL context")
	}
	w.listen()
	w.system.attach()
	w.SetFloating(floating)
	return nil
}

// hintClass gives the windows to come the name of Tomo's desktop entry, by which a dock
// finds their icon. GLFW would class each by its title.
func hintClass() {
	id := fyne.CurrentApp().UniqueID()
	glfw.WindowHintString(glfw.X11ClassName, id)
	glfw.WindowHintString(glfw.X11InstanceName, id)
}

// listen puts the window's own callbacks ahead of Fyne's.
func (w *Window) listen() {
	var moved glfw.PosCallback
	var pointed glfw.CursorPosCallback
	var focused glfw.FocusCallback
	moved = w.native.SetPosCallback(func(native *glfw.Window, x, y int) {
		w.origin = image.Pt(x, y)
		moved(native, x, y)
	})
	pointed = w.native.SetCursorPosCallback(func(native *glfw.Window, x, y float64) {
		w.cursor = image.Pt(int(x), int(y))
		pointed(native, x, y)
	})
	focused = w.native.SetFocusCallback(func(native *glfw.Window, focus bool) {
		if focused(native, focus); !focus {
			w.do(w.OnBlur)
		} else if !placeable() { // Wayland does not say when a window is minimized or restored
			w.setHidden(false)
		}
	})
	w.native.SetIconifyCallback(func(_ *glfw.Window, minimized bool) { w.setHidden(minimized) })
	// The place that Fyne gives a drop is a frame old, so from before the drag came.
	w.native.SetDropCallback(func(_ *glfw.Window, paths []string) { w.OnDrop(w.Position(w.cursor), paths) })
}

// Floating reports that the window is not an ordinary one.
func (w *Window) Floating() bool { return w.floating }

// SetFloating takes the frame away, or makes the window an ordinary one.
func (w *Window) SetFloating(on bool) {
	w.floating = on
	w.SetFixedSize(on)
	w.native.SetAttrib(glfw.Resizable, attribute(!on))
	w.native.SetAttrib(glfw.Decorated, attribute(!on))
	w.system.pin(on)
	w.input, w.visible = region{whole: !on}, region{whole: !on}
	w.system.shape(w.input, w.visible)
}

func attribute(on bool) int {
	if on {
		return glfw.True
	}
	return glfw.False
}

// Painting reports that Fyne is painting this window now. The theme's background
// must be transparent then and only then, or other windows turn black.
func (w *Window) Painting() bool {
	return w.creating || w.native != nil && glfw.GetCurrentContext() == w.native
}

// Shape says which pixels are part of a window that floats. While modal, clicks on
// the rest are caught too, so that one can dismiss a menu.
func (w *Window) Shape(solid []image.Rectangle, modal bool) {
	// With no compositor, transparent pixels are black unless they are cut away.
	input, visible := region{solid, modal}, region{solid, w.Desktop.Composited}
	if w.floating && (input.whole != w.input.whole || visible.whole != w.visible.whole || !slices.Equal(solid, w.input.rects)) {
		w.input, w.visible = input, visible
		w.system.shape(input, visible)
	}
}

// Project shows a picture over what Fyne has painted, with its corner at a pixel of the
// window, and reports whether it could. That spares repainting the whole window, which
// is most of the cost of a frame without a graphics card. The picture must not change
// until the next call. A nil one ends the projection.
func (w *Window) Project(picture *image.RGBA, at image.Point) bool {
	var ground color.RGBA
	if !w.floating { // the picture takes the place of the background too
		ground = background()
	}
	return w.system.project(picture, at, ground)
}

// background is the colour that Fyne clears a window to. It takes 255 × 255 for the
// greatest value of a channel, so that is a little lighter than the theme's.
func background() color.RGBA {
	r, g, b, _ := theme.Color(theme.ColorNameBackground).RGBA()
	cleared := func(channel uint32) uint8 { return uint8(min(0xff, (channel+0x7f)/0xff)) }
	return color.RGBA{R: cleared(r), G: cleared(g), B: cleared(b), A: 0xff}
}

// SetOnTop lets other windows cover this one, or not, and reports whether that is news.
func (w *Window) SetOnTop(on bool) (changed bool) {
	if changed = on != w.onTop; changed {
		w.onTop = on
		w.native.SetAttrib(glfw.Floating, attribute(on))
	}
	return changed
}

// SetListed gives the window an entry in the task bar, or none.
func (w *Window) SetListed(on bool) {
	if on != w.listed {
		w.listed = on
		w.system.list(on)
	}
}

// Withdraw takes the window off the screen. Unless that is wholly, it stays in the task
// bar, which gives the user a way back.
func (w *Window) Withdraw(wholly bool) {
	if wholly {
		w.Hide()
	} else {
		w.native.Iconify()
	}
	if wholly || !placeable() {
		w.setHidden(true)
	}
}

// Raise brings the window back and gives it the keyboard.
func (w *Window) Raise() {
	if !placeable() {
		w.Hide() // only a new window comes to the front on Wayland
	}
	w.Show()
	// A window manager forgets the state of a hidden window.
	w.system.pin(w.floating)
	w.system.list(w.listed)
	if w.onTop {
		w.native.SetAttrib(glfw.Floating, glfw.True)
	}
	Raise(w.Window)
	w.setHidden(false)
}

func (w *Window) setHidden(hidden bool) {
	if hidden != w.hidden {
		w.hidden = hidden
		w.OnHidden(hidden)
	}
}

// Bounds is the window's place on the screen.
func (w *Window) Bounds() image.Rectangle {
	return image.Rectangle{Max: w.Point(w.Canvas().Size())}.Add(w.origin)
}

// Place moves and sizes the window.
func (w *Window) Place(bounds image.Rectangle) {
	// A window manager keeps a window on the screen, so it has to shrink before it moves
	// and to move before it grows.
	size, now := bounds.Size(), w.Bounds().Size()
	if size.X < now.X || size.Y < now.Y {
		w.setSize(size)
	}
	w.origin = bounds.Min
	w.native.SetPos(bounds.Min.X, bounds.Min.Y)
	w.setSize(size)
}

// RequestSize asks for a size, which a window that is tiled or maximized does not get.
func (w *Window) RequestSize(size image.Point) {
	if placeable() {
		w.native.SetSize(size.X, size.Y)
	} else {
		w.setSize(size) // Wayland does not report a size that the window chose itself
	}
}

func (w *Window) setSize(size image.Point) {
	if size != w.Bounds().Size() {
		const slack = 0.01 // Fyne rounds up
		exact := w.Position(size)
		w.Resize(fyne.NewSize(exact.X-slack, exact.Y-slack))
	}
}

// Point converts Fyne's units to the screen's coordinates, and Position converts back.
// These are pixels, except on macOS.
func (w *Window) Point(v fyne.Vector2) image.Point {
	x, y := v.Components()
	scale := w.Canvas().Scale()
	return image.Pt(int(math.Round(float64(x*scale))), int(math.Round(float64(y*scale))))
}

// Position is the reverse of Point.
func (w *Window) Position(p image.Point) fyne.Position {
	scale := w.Canvas().Scale()
	return fyne.NewPos(float32(p.X)/scale, float32(p.Y)/scale)
}

// Pointer is where the pointer is on the screen, over this window or not.
func (w *Window) Pointer() image.Point {
	at, _ := w.system.pointer()
	return at
}

// ShortcutHeld reports that Control is down, or Command on macOS. Fyne knows only while
// the window has the keyboard.
func (w *Window) ShortcutHeld() bool {
	_, held := w.system.pointer()
	return held
}

// Release frees what New and Open took.
func (w *Window) Release() {
	w.system.close()
	w.system = plain{w}
}
