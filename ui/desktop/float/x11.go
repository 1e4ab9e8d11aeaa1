//go:build cgo && !windows && !darwin

package float

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"

	"fyne.io/fyne/v2/driver"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xproto"
)

// Check says why no window can be opened, if none can, and otherwise steers Fyne
// to X11: Wayland lets no window float or place itself.
func Check() error {
	if os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display")
	}
	xgb.Logger.SetOutput(io.Discard) // it remarks on a missing authority file
	conn, err := xgb.NewConn()
	if err != nil {
		return fmt.Errorf("the display %s cannot be opened", os.Getenv("DISPLAY"))
	}
	conn.Close()
	return os.Setenv("FYNE_PLATFORM", "x11")
}

type x11 struct {
	conn       *xgb.Conn
	window     xproto.Window
	compositor xproto.Atom // the selection that a compositor owns
}

// connect returns nil if the server cannot shape windows.
func connect(w *Window) windowSystem {
	x := &x11{}
	w.Window.(driver.NativeWindow).RunNative(func(context any) {
		if c, ok := context.(driver.X11WindowContext); ok {
			x.window = xproto.Window(c.WindowHandle)
		}
	})
	var err error
	if x.conn, err = xgb.NewConn(); err != nil {
		return nil
	}
	name := fmt.Sprintf("_NET_WM_CM_S%d", x.conn.DefaultScreen)
	atom, err := xproto.InternAtom(x.conn, false, uint16(len(name)), name).Reply()
	if err != nil || x.window == 0 || shape.Init(x.conn) != nil {
		x.close()
		return nil
	}
	x.compositor = atom.Atom
	return x
}

func (x *x11) shape(solid []image.Rectangle, modal bool) {
	x.setRegion(shape.SkInput, solid, modal)
	// With no compositor, transparent pixels are black unless they are cut away.
	owner, err := xproto.GetSelectionOwner(x.conn, x.compositor).Reply()
	x.setRegion(shape.SkBounding, solid, err == nil && owner.Owner != xproto.WindowNone)
}

func (x *x11) setRegion(kind shape.Kind, solid []image.Rectangle, whole bool) {
	if whole {
		shape.Mask(x.conn, shape.SoSet, kind, x.window, 0, 0, xproto.PixmapNone)
		return
	}
	const most = 30_000 // a request holds 256 KiB
	rects := make([]xproto.Rectangle, min(len(solid), most))
	for i, r := range solid[:len(rects)] {
		rects[i] = xproto.Rectangle{X: int16(r.Min.X), Y: int16(r.Min.Y), Width: uint16(r.Dx()), Height: uint16(r.Dy())}
	}
	shape.Rectangles(x.conn, shape.SoSet, kind, xproto.ClipOrderingUnsorted, x.window, 0, 0, rects)
}

func (x *x11) close() { x.conn.Close() }
