//go:build cgo && !windows && !darwin

package float

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2/driver"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xproto"
)

// x11 has a connection of its own, beside GLFW's.
type x11 struct {
	*Window
	conn     *xgb.Conn
	root, id xproto.Window
	atoms    atoms
	xinerama bool
	sprite   *sprite // nil if the window's pixels have no alpha
	cut      bool    // the window has a visible shape
}

func connect(w *Window) windowSystem {
	if !placeable() {
		return plain{w}
	}
	conn, err := xgb.NewConn()
	if err != nil {
		return plain{w}
	}
	if shape.Init(conn) != nil {
		conn.Close()
		return plain{w}
	}
	x := &x11{Window: w, conn: conn, root: xproto.Setup(conn).DefaultScreen(conn).Root, atoms: internAtoms(conn)}
	x.subscribe()
	return x
}

func (x *x11) attach() {
	x.Window.Window.(driver.NativeWindow).RunNative(func(context any) {
		x.id = xproto.Window(context.(driver.X11WindowContext).WindowHandle)
	})
	x.sprite = newSprite(x.conn, x.id)
	go x.watch()
}

func (x *x11) shape(input, visible region) {
	x.setRegion(shape.SkInput, input)
	// A window without alpha is black around the character, whoever composites it.
	visible.whole = visible.whole && (x.sprite != nil || !x.floating)
	if x.cut || !visible.whole {
		x.setRegion(shape.SkBounding, visible)
	}
	x.cut = !visible.whole
}

func (x *x11) setRegion(kind shape.Kind, r region) {
	if r.whole {
		shape.Mask(x.conn, shape.SoSet, kind, x.id, 0, 0, xproto.PixmapNone)
		return
	}
	const most = 30_000 // a request holds 256 KiB
	solid := r.rects
	if len(solid) > most { // the last that fits stands for the rest
		solid = append(solid[:most-1:most-1], cover(solid[most-1:]))
	}
	rects := make([]xproto.Rectangle, len(solid))
	for i, r := range solid {
		rects[i] = xproto.Rectangle{X: int16(r.Min.X), Y: int16(r.Min.Y), Width: uint16(r.Dx()), Height: uint16(r.Dy())}
	}
	shape.Rectangles(x.conn, shape.SoSet, kind, xproto.ClipOrderingUnsorted, x.id, 0, 0, rects)
}

// byApplication says who makes a request of the window manager.
const byApplication = 1

func (x *x11) pin(on bool) {
	const everywhere = 1<<32 - 1
	workspace := uint32(everywhere)
	if !on {
		workspace = x.workspace()
	}
	x.request(x.atoms.desktop, workspace, byApplication)
}

func (x *x11) list(on bool) {
	x.request(x.atoms.state, uint32(attribute(!on)), uint32(x.atoms.skipTaskbar), uint32(x.atoms.skipPager), byApplication)
}

// request asks the window manager for something, as Extended Window Manager Hints lays down.
func (x *x11) request(kind xproto.Atom, words ...uint32) {
	data := make([]uint32, 5)
	copy(data, words)
	message := xproto.ClientMessageEvent{Format: 32, Window: x.id, Type: kind, Data: xproto.ClientMessageDataUnionData32New(data)}
	xproto.SendEvent(x.conn, false, x.root, xproto.EventMaskSubstructureRedirect|xproto.EventMaskSubstructureNotify, string(message.Bytes()))
}

func (x *x11) pointer() (image.Point, bool) {
	reply, err := xproto.QueryPointer(x.conn, x.root).Reply()
	if err != nil || reply == nil {
		return image.Point{}, false
	}
	return image.Pt(int(reply.RootX), int(reply.RootY)), reply.Mask&xproto.KeyButMaskControl != 0
}

func (x *x11) project(picture *image.RGBA, at image.Point, ground color.RGBA) bool {
	return x.sprite != nil && x.sprite.show(picture, at, ground)
}

func (x *x11) close() { x.conn.Close() }

func cover(rects []image.Rectangle) (all image.Rectangle) {
	for _, r := range rects {
		all = all.Union(r)
	}
	return all
}
