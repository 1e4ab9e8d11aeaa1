//go:build cgo

package float

import (
	"image"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// Displays lists the whole area of each monitor, the primary one first.
func Displays() (displays []image.Rectangle) {
	for _, monitor := range glfw.GetMonitors() {
		if area := areaOf(monitor); !area.Empty() {
			displays = append(displays, area)
		}
	}
	return displays
}

func areaOf(monitor *glfw.Monitor) image.Rectangle {
	mode := monitor.GetVideoMode()
	if mode == nil { // it has just been unplugged
		return image.Rectangle{}
	}
	return image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos()))
}

// Cover shows a window over the whole of one of the Displays.
func Cover(w fyne.Window, display image.Rectangle) {
	// Fyne picks a monitor by itself, and must know that the window is full: a resize
	// would change the monitor's mode.
	w.SetFullScreen(true)
	w.Show()
	native := nativeOf(w)
	for _, monitor := range glfw.GetMonitors() {
		if areaOf(monitor) == display && areaOf(native.GetMonitor()) != display {
			native.SetMonitor(monitor, 0, 0, display.Dx(), display.Dy(), monitor.GetVideoMode().RefreshRate)
		}
	}
}

// OnTop reports that other windows do not cover this one.
func (w *Window) OnTop() bool { return w.onTop }
