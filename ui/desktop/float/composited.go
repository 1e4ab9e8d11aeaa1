//go:build cgo && (windows || darwin)

package float

import (
	"image"
	"slices"
	"time"

	"github.com/go-gl/glfw/v3.4/glfw"
)

const (
	hoverInterval = 30 * time.Millisecond
	// GLFW tells of monitors that come and go, but not of a new resolution or task bar.
	hoversPerSurvey = 32
)

// composited is Windows or macOS. There a window takes clicks everywhere or nowhere, and
// one that takes none hears nothing of the pointer, so it has to keep asking.
type composited struct {
	plain
	passing, closed bool
}

// Check never fails here: a logged-in user has a desktop.
func Check() error { return nil }

// Probe describes that desktop, as far as it is known with no window.
func Probe() (Desktop, error) { return Desktop{Floats: true, Composited: true}, nil }

func (c *composited) survey() Desktop {
	d := Desktop{Floats: true, Composited: true}
	for _, monitor := range glfw.GetMonitors() {
		if x, y, width, height := monitor.GetWorkarea(); width > 0 && height > 0 {
			d.Screens = append(d.Screens, image.Rect(x, y, x+width, y+height))
		}
	}
	return d
}

func (c *composited) attach() {
	hovers := 0
	var timer *time.Timer
	poll := func() {
		if c.closed {
			return
		}
		if hovers++; hovers%hoversPerSurvey == 0 {
			c.surveyed(c.survey())
		}
		c.hover()
		timer.Reset(hoverInterval)
	}
	timer = time.AfterFunc(hoverInterval, func() { c.do(poll) })
}

// hover lets clicks pass unless the pointer is on the window's shape, or is dragging.
func (c *composited) hover() {
	if c.hidden || !c.passing && c.native.GetMouseButton(glfw.MouseButtonLeft) == glfw.Press {
		return
	}
	x, y := c.native.GetCursorPos()
	at := image.Pt(c.Canvas().PixelCoordinateForPosition(c.Position(image.Pt(int(x), int(y)))))
	if passing := !c.input.whole && !slices.ContainsFunc(c.input.rects, at.In); passing != c.passing {
		c.passing = passing
		c.native.SetAttrib(glfw.MousePassthrough, attribute(passing))
	}
}

func (c *composited) pointer() (image.Point, bool) {
	x, y := c.native.GetCursorPos()
	return image.Pt(c.native.GetPos()).Add(image.Pt(int(x), int(y))), shortcutHeld()
}

func (c *composited) close() { c.closed = true }
