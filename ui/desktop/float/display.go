//go:build cgo && !windows && !darwin

package float

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// Check says why no window can be opened, if none can, and otherwise steers Fyne
// to X11 if that is there: Wayland lets no window float or place itself.
func Check() error {
	if display := os.Getenv("DISPLAY"); display != "" {
		return useX11(display)
	}
	if display := os.Getenv("WAYLAND_DISPLAY"); display != "" {
		return useWayland(display)
	}
	return errors.New("there is no display")
}

func useX11(display string) error {
	xgb.Logger.SetOutput(io.Discard) // it remarks on a missing authority file
	conn, err := xgb.NewConn()
	if err != nil {
		return fmt.Errorf("the display %s cannot be opened", display)
	}
	defer conn.Close()
	// Fyne would go by the monitor's size in millimetres, and not by what the user chose.
	if scale, chosen := desktopScale(conn); chosen && os.Getenv("FYNE_SCALE") == "" {
		err = errors.Join(os.Setenv("FYNE_SCALE", fmt.Sprint(scale)), os.Setenv("FYNE_DISABLE_DPI_DETECTION", "1"))
	}
	return errors.Join(err, os.Setenv("FYNE_PLATFORM", "x11"))
}

// desktopScale reads the resource in which desktops publish their scale.
func desktopScale(conn *xgb.Conn) (scale float64, chosen bool) {
	const unscaled = 96
	root := xproto.Setup(conn).Roots[0].Root
	reply, _ := xproto.GetProperty(conn, false, root, xproto.AtomResourceManager, xproto.AtomString, 0, 1<<18).Reply()
	if reply == nil {
		return 0, false
	}
	for line := range strings.Lines(string(reply.Value)) {
		if value, ok := strings.CutPrefix(line, "Xft.dpi:"); ok {
			dpi, _ := strconv.ParseFloat(strings.TrimSpace(value), 64)
			return dpi / unscaled, dpi >= unscaled/2 && dpi <= 5*unscaled
		}
	}
	return 0, false
}

// useWayland looks for the compositor, which a terminal may have outlived.
func useWayland(display string) error {
	socket := display
	if !filepath.IsAbs(socket) {
		socket = filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), socket)
	}
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return fmt.Errorf("the display %s cannot be opened", display)
	}
	return errors.Join(conn.Close(), os.Setenv("FYNE_PLATFORM", "wayland"))
}
