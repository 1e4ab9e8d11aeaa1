//go:build cgo

package float

import (
	"image"
	"image/color"
	"reflect"

	"github.com/go-gl/glfw/v3.4/glfw"
)

// A Desktop is what surrounds the window.
type Desktop struct {
	// Screens has the usable area of each monitor, the primary one first.
	Screens []image.Rectangle
	// Floats says that a window can have any shape and choose its place.
	Floats bool
	// Tiles says that the window manager keeps no window on top, as tiling ones do not.
	Tiles bool
	// Composited says that a pixel can be partly transparent.
	Composited bool
}

// A windowSystem does what GLFW cannot.
type windowSystem interface {
	survey() Desktop
	// attach follows the window's creation. From then on, the window is told of changes
	// to the desktop.
	attach()
	// shape lets clicks pass outside input, and shows nothing outside visible.
	shape(input, visible region)
	// pin keeps the window on every workspace, and list gives it an entry in the task bar.
	pin(on bool)
	list(on bool)
	// pointer is where the pointer is on the screen, and whether the key for shortcuts is
	// down, whichever window has the focus.
	pointer() (at image.Point, shortcut bool)
	project(picture *image.RGBA, at image.Point, ground color.RGBA) bool
	close()
}

// A region is some of the window's pixels, or all of them.
type region struct {
	rects []image.Rectangle
	whole bool
}

// surveyed takes note of what the desktop is like now.
func (w *Window) surveyed(d Desktop) {
	if !reflect.DeepEqual(d, w.Desktop) {
		w.Desktop = d
		w.OnDesktop()
	}
}

// plain is a system on which the window can only be an ordinary one.
type plain struct{ *Window }

func (plain) survey() Desktop                                   { return Desktop{} }
func (plain) attach()                                           {}
func (plain) shape(_, _ region)                                 {}
func (plain) pin(bool)                                          {}
func (plain) list(bool)                                         {}
func (plain) project(*image.RGBA, image.Point, color.RGBA) bool { return false }
func (plain) close()                                            {}

func (p plain) pointer() (image.Point, bool) {
	x, y := p.native.GetCursorPos()
	return p.origin.Add(image.Pt(int(x), int(y))), p.native.GetKey(glfw.KeyLeftControl) == glfw.Press || p.native.GetKey(glfw.KeyRightControl) == glfw.Press
}
