//go:build cgo

// Package float makes a frameless, transparent, always-on-top Fyne window. Fyne
// has no API for one, so it reaches the GLFW window underneath. Everything here
// runs on the main thread.
package float

import (
	"errors"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// A Window floats over the desktop.
type Window struct {
	fyne.Window
	native   *glfw.Window
	creating bool
	system   windowSystem
	solid    []image.Rectangle
	modal    bool
}

// A windowSystem does what GLFW cannot.
type windowSystem interface {
	// shape makes clicks pass through outside solid, unless modal, and shows
	// nothing there.
	shape(solid []image.Rectangle, modal bool)
	close()
}

// New returns a window that is not yet on the screen.
func New(app fyne.App, title string) (*Window, error) {
	driver, ok := app.Driver().(desktop.Driver)
	if !ok {
		return nil, errors.New("this is not a desktop")
	}
	w := &Window{Window: driver.CreateSplashWindow()}
	w.SetTitle(title)
	w.SetFixedSize(true)
	return w, nil
}

// Open creates the window, a pixel in size, so that nothing is seen of it until
// it has been placed and filled.
func (w *Window) Open() error {
	// Fyne does not document this method; the window tests fail if it goes.
	gl, ok := w.Window.(interface{ RunWithContext(func()) })
	if !ok {
		return errors.New("this version of Fyne hides its GLFW window")
	}
	glfw.WindowHint(glfw.TransparentFramebuffer, glfw.True)
	glfw.WindowHint(glfw.FocusOnShow, glfw.False)
	defer glfw.DefaultWindowHints()
	w.Window.(desktop.Window).RequestAlwaysOnTop()
	w.Resize(fyne.NewSquareSize(1))
	w.creating = true
	w.Show()
	w.creating = false
	gl.RunWithContext(func() { w.native = glfw.GetCurrentContext() })
	if w.native == nil {
		return errors.New("the window has no OpenGL context")
	}
	if w.system = connect(w); w.system != nil {
		w.system.shape(nil, false)
	}
	return nil
}

// Painting reports that Fyne is painting this window now. The theme's background
// must be transparent then and only then, or other windows turn black.
func (w *Window) Painting() bool {
	return w.creating || w.native != nil && glfw.GetCurrentContext() == w.native
}

// Shape says which pixels are part of the window. While modal, clicks on the
// rest are caught too, so that one can dismiss a menu.
func (w *Window) Shape(solid []image.Rectangle, modal bool) {
	if w.system != nil && (modal != w.modal || !slices.Equal(solid, w.solid)) {
		w.solid, w.modal = solid, modal
		w.system.shape(solid, modal)
	}
}

// SetOnTop lets other windows cover this one, or not.
func (w *Window) SetOnTop(on bool) {
	// A window manager forgets the state of a hidden window, and GLFW sends only
	// a change.
	w.native.SetAttrib(glfw.Floating, glfw.False)
	if on {
		w.native.SetAttrib(glfw.Floating, glfw.True)
	}
}

// Minimize takes the window off the screen. It stays in the task bar, which gives
// the user a way back.
func (w *Window) Minimize() { w.native.Iconify() }

// OnMinimized has f hear when the window leaves the screen or returns, by whatever
// means.
func (w *Window) OnMinimized(f func(minimized bool)) {
	w.native.SetIconifyCallback(func(_ *glfw.Window, minimized bool) { f(minimized) })
}

// Raise brings the window back and gives it the keyboard.
func (w *Window) Raise() {
	w.native.Restore()
	w.native.Focus()
}

// Bounds is the window's place on the screen, at the size that it has asked for.
// The window manager may not have granted that yet.
func (w *Window) Bounds() image.Rectangle {
	size, scale := w.Canvas().Size(), w.Canvas().Scale()
	return image.Rect(0, 0, int(size.Width*scale), int(size.Height*scale)).Add(image.Pt(w.native.GetPos()))
}

// MoveTo puts the top left corner at p.
func (w *Window) MoveTo(p image.Point) { w.native.SetPos(p.X, p.Y) }

// Pointer is where the pointer is on the screen, over this window or not.
func (w *Window) Pointer() image.Point {
	x, y := w.native.GetCursorPos()
	return image.Pt(w.native.GetPos()).Add(image.Pt(int(x), int(y)))
}

// Screens lists the usable area of each monitor, the primary one first.
func Screens() []image.Rectangle {
	var screens []image.Rectangle
	for _, monitor := range glfw.GetMonitors() {
		x, y, width, height := monitor.GetWorkarea()
		screens = append(screens, image.Rect(x, y, x+width, y+height))
	}
	return screens
}

// Release frees what Open took.
func (w *Window) Release() {
	if w.system != nil {
		w.system.close()
		w.system = nil
	}
}
