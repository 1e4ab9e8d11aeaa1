//go:build cgo && !windows && !darwin

package float

import (
	"errors"
	"os"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xproto"
)

// Probe describes the desktop that Check has found, and says why nothing can be drawn
// on it, if so. It opens no window.
func Probe() (Desktop, error) {
	if os.Getenv("DISPLAY") == "" {
		return Desktop{}, nil
	}
	conn, err := xgb.NewConn()
	if err != nil {
		return Desktop{}, err
	}
	defer conn.Close()
	d := (&x11{conn: conn, root: xproto.Setup(conn).DefaultScreen(conn).Root, atoms: internAtoms(conn)}).survey()
	d.Floats = shape.Init(conn) == nil
	const openGL = "GLX"
	if extension, _ := xproto.QueryExtension(conn, uint16(len(openGL)), openGL).Reply(); extension == nil || !extension.Present {
		err = errors.New("the display has no OpenGL")
	}
	return d, err
}
