//go:build !windows && !darwin

package grab

import (
	"errors"
	"image"
	"os"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// read asks the server itself. The library that serves other systems passes the picture
// through shared memory that every user can read and, on Wayland, through a file.
func read(area image.Rectangle) (*image.RGBA, error) {
	if os.Getenv("XDG_SESSION_TYPE") == "wayland" {
		return nil, errors.New("this is a Wayland desktop, which hides it from programs; take a screenshot and attach that")
	}
	conn, err := xgb.NewConn()
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	setup := xproto.Setup(conn)
	reply, err := xproto.GetImage(conn, xproto.ImageFormatZPixmap, xproto.Drawable(setup.DefaultScreen(conn).Root),
		int16(area.Min.X), int16(area.Min.Y), uint16(area.Dx()), uint16(area.Dy()), ^uint32(0)).Reply()
	if err != nil {
		return nil, err
	}
	pix := reply.Data
	if reply.Depth != 24 && reply.Depth != 32 || setup.ImageByteOrder != xproto.ImageOrderLSBFirst || len(pix) != 4*area.Dx()*area.Dy() {
		return nil, errors.New("its colours are not of eight bits each")
	}
	for i := 0; i < len(pix); i += 4 {
		pix[i], pix[i+2], pix[i+3] = pix[i+2], pix[i], 0xff
	}
	return &image.RGBA{Pix: pix, Stride: 4 * area.Dx(), Rect: image.Rectangle{Max: area.Size()}}, nil
}
