package rig

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"slices"
	"strconv"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// StartCompositor lets pixels be partly transparent.
func (d *Display) StartCompositor() error {
	err := d.startOwner("_NET_WM_CM_S0", "picom", "--backend", "xrender", "--config", os.DevNull)
	d.compositor = d.children[len(d.children)-1]
	return err
}

// StopCompositor is the reverse of StartCompositor.
func (d *Display) StopCompositor() { d.compositor.Stop() }

// SetMonitors divides the screen among monitors, in place of any that it had.
func (d *Display) SetMonitors(monitors ...image.Rectangle) error {
	var args []string
	for i := range d.monitors {
		args = append(args, "--delmonitor", strconv.Itoa(i))
	}
	output := "screen" // which stops being a monitor once one has it
	for i, m := range monitors {
		args = append(args, "--setmonitor", strconv.Itoa(i), fmt.Sprintf("%d/%[1]dx%d/%[2]d+%d+%d", m.Dx(), m.Dy(), m.Min.X, m.Min.Y), output)
		output = "none"
	}
	d.monitors = len(monitors)
	cmd := exec.Command("xrandr", args...)
	cmd.Env = d.Env
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%v: %w: %s", cmd.Args, err, out)
	}
	return nil
}

// SetDPI scales the display as a desktop's settings do; 96 is unscaled.
func (d *Display) SetDPI(dpi int) error {
	resources := fmt.Appendf(nil, "Xft.antialias:\t1\nXft.dpi:\t%d\n", dpi)
	return xproto.ChangePropertyChecked(d.conn, xproto.PropModeReplace, d.root, xproto.AtomResourceManager, xproto.AtomString, 8, uint32(len(resources)), resources).Check()
}

// InState reports whether the window manager has the visible window with that title in a
// state, such as ABOVE or SKIP_TASKBAR.
func (d *Display) InState(title, state string) bool {
	id, _ := d.find(title)
	reply, err := xproto.GetProperty(d.conn, false, id, d.atom("_NET_WM_STATE"), xproto.AtomAtom, 0, 64).Reply()
	if err != nil {
		return false
	}
	return slices.ContainsFunc(slices.Collect(slices.Chunk(reply.Value, 4)), func(word []byte) bool {
		return xproto.Atom(xgb.Get32(word)) == d.atom("_NET_WM_STATE_"+state)
	})
}
