//go:build cgo && !windows && !darwin

package float

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"slices"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

const depthWithAlpha = 32

// A sprite is a child window with a picture for its background, which the server
// repaints by itself. It asks for no events, so they go on to its parent.
type sprite struct {
	conn    *xgb.Conn
	window  xproto.Window
	pixmap  xproto.Pixmap
	gc      xproto.Gcontext
	shown   *image.RGBA // nil while it is unmapped
	at      image.Point
	ground  color.RGBA
	request []byte
}

// newSprite returns nil unless the parent's pixels are blue, green, red and alpha.
func newSprite(conn *xgb.Conn, parent xproto.Window) *sprite {
	geometry, _ := xproto.GetGeometry(conn, xproto.Drawable(parent)).Reply()
	if geometry == nil || geometry.Depth != depthWithAlpha || xproto.Setup(conn).ImageByteOrder != xproto.ImageOrderLSBFirst {
		return nil
	}
	// A connection has a million ids.
	s := &sprite{conn: conn}
	s.window, _ = xproto.NewWindowId(conn)
	s.pixmap, _ = xproto.NewPixmapId(conn)
	s.gc, _ = xproto.NewGcontextId(conn)
	xproto.CreateWindow(conn, 0, s.window, parent, 0, 0, 1, 1, 0, xproto.WindowClassInputOutput, 0, 0, nil)
	xproto.CreatePixmap(conn, depthWithAlpha, s.pixmap, xproto.Drawable(s.window), 1, 1)
	xproto.CreateGC(conn, s.gc, xproto.Drawable(s.window), 0, nil)
	return s
}

// show lays a picture over a ground, and reports whether there is one to be seen.
func (s *sprite) show(picture *image.RGBA, at image.Point, ground color.RGBA) bool {
	before := s.shown
	if s.shown = picture; picture == nil || picture.Rect.Empty() {
		if s.shown = nil; before != nil {
			xproto.UnmapWindow(s.conn, s.window)
		}
		return false
	}
	size := picture.Rect.Size()
	fresh, top, bottom := before == nil || before.Rect != picture.Rect || ground != s.ground, 0, size.Y
	if s.ground = ground; fresh {
		xproto.FreePixmap(s.conn, s.pixmap)
		xproto.CreatePixmap(s.conn, depthWithAlpha, s.pixmap, xproto.Drawable(s.window), uint16(size.X), uint16(size.Y))
	} else {
		top, bottom = changedRows(before, picture)
	}
	if top < bottom {
		s.put(picture, top, bottom)
		// The server may have copied the pixmap that it was given before.
		xproto.ChangeWindowAttributes(s.conn, s.window, xproto.CwBackPixmap, []uint32{uint32(s.pixmap)})
		xproto.ClearArea(s.conn, false, s.window, 0, int16(top), uint16(size.X), uint16(bottom-top))
	}
	if fresh || at != s.at {
		s.at = at
		xproto.ConfigureWindow(s.conn, s.window, xproto.ConfigWindowX|xproto.ConfigWindowY|xproto.ConfigWindowWidth|xproto.ConfigWindowHeight,
			[]uint32{uint32(at.X), uint32(at.Y), uint32(size.X), uint32(size.Y)})
		xproto.MapWindow(s.conn, s.window)
	}
	return true
}

func row(picture *image.RGBA, y int) []byte {
	return picture.Pix[y*picture.Stride:][:4*picture.Rect.Dx()]
}

// changedRows bounds the rows in which two pictures of one size differ.
func changedRows(a, b *image.RGBA) (top, bottom int) {
	if a == b {
		return 0, 0
	}
	for bottom = a.Rect.Dy(); bottom > 0 && bytes.Equal(row(a, bottom-1), row(b, bottom-1)); {
		bottom--
	}
	for top < bottom && bytes.Equal(row(a, top), row(b, top)) {
		top++
	}
	return top, bottom
}

// put copies rows to the pixmap. It words the PutImage requests itself, in one buffer,
// since xproto.PutImage would leave the whole picture behind as garbage at each frame.
func (s *sprite) put(picture *image.RGBA, top, bottom int) {
	const opcode, header, most = 72, 24, 64 << 10
	width, order := picture.Rect.Dx(), binary.LittleEndian
	for step := max(1, most/(4*width)); top < bottom; top += step {
		rows := min(step, bottom-top)
		length := header + 4*width*rows
		b := append(slices.Grow(s.request[:0], length), opcode, xproto.ImageFormatZPixmap)
		b = order.AppendUint16(b, uint16(length/4))
		b = order.AppendUint32(order.AppendUint32(b, uint32(s.pixmap)), uint32(s.gc))
		for _, field := range [...]int{width, rows, 0, top} {
			b = order.AppendUint16(b, uint16(field))
		}
		b = append(b, 0, depthWithAlpha, 0, 0)
		for y := range rows {
			b = append(b, row(picture, top+y)...)
		}
		s.convert(b[header:])
		s.request = b
		s.conn.NewRequest(b, s.conn.NewCookie(false, false)) // which returns once b has been written
	}
}

// convert lays pixels over the ground, and gives them the server's order.
func (s *sprite) convert(pixels []byte) {
	for g := s.ground; len(pixels) >= 4; pixels = pixels[4:] {
		p := pixels[:4]
		if g.A != 0 && p[3] != 0xff {
			for i, channel := range [...]uint8{g.R, g.G, g.B, g.A} {
				p[i] += uint8(uint(channel) * uint(0xff-p[3]) / 0xff)
			}
		}
		p[0], p[2] = p[2], p[0]
	}
}
