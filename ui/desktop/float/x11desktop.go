//go:build cgo && !windows && !darwin

package float

import (
	"fmt"
	"image"
	"slices"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xfixes"
	"github.com/jezek/xgb/xinerama"
	"github.com/jezek/xgb/xproto"
)

type atoms struct {
	compositor                           xproto.Atom // the selection that one owns
	supported, workarea, currentDesktop  xproto.Atom
	desktop                              xproto.Atom
	state, above, skipTaskbar, skipPager xproto.Atom
}

func internAtoms(conn *xgb.Conn) (a atoms) {
	asked := map[*xproto.Atom]xproto.InternAtomCookie{}
	for atom, name := range map[*xproto.Atom]string{
		&a.compositor:     fmt.Sprintf("_NET_WM_CM_S%d", conn.DefaultScreen),
		&a.supported:      "_NET_SUPPORTED",
		&a.workarea:       "_NET_WORKAREA",
		&a.currentDesktop: "_NET_CURRENT_DESKTOP",
		&a.desktop:        "_NET_WM_DESKTOP",
		&a.state:          "_NET_WM_STATE",
		&a.above:          "_NET_WM_STATE_ABOVE",
		&a.skipTaskbar:    "_NET_WM_STATE_SKIP_TASKBAR",
		&a.skipPager:      "_NET_WM_STATE_SKIP_PAGER",
	} {
		asked[atom] = xproto.InternAtom(conn, false, uint16(len(name)), name)
	}
	for atom, cookie := range asked {
		if reply, _ := cookie.Reply(); reply != nil {
			*atom = reply.Atom
		}
	}
	return a
}

// subscribe asks for the events that may change a survey. The root window is configured
// anew whenever a monitor is.
func (x *x11) subscribe() {
	x.xinerama = xinerama.Init(x.conn) == nil
	xproto.ChangeWindowAttributes(x.conn, x.root, xproto.CwEventMask, []uint32{xproto.EventMaskStructureNotify | xproto.EventMaskPropertyChange})
	if xfixes.Init(x.conn) == nil {
		xfixes.QueryVersion(x.conn, 1, 0)
		xfixes.SelectSelectionInput(x.conn, x.root, x.atoms.compositor,
			xfixes.SelectionEventMaskSetSelectionOwner|xfixes.SelectionEventMaskSelectionWindowDestroy|xfixes.SelectionEventMaskSelectionClientClose)
	}
}

// watch runs beside the main thread until the connection is closed.
func (x *x11) watch() {
	for event, err := x.conn.WaitForEvent(); event != nil || err != nil; event, err = x.conn.WaitForEvent() {
		property, ok := event.(xproto.PropertyNotifyEvent)
		if err == nil && (!ok || property.Atom == x.atoms.workarea || property.Atom == x.atoms.supported) {
			x.do(func() { x.surveyed(x.system.survey()) })
		}
	}
}

func (x *x11) survey() Desktop {
	owner, _ := xproto.GetSelectionOwner(x.conn, x.atoms.compositor).Reply()
	supported := x.property(x.atoms.supported)
	return Desktop{
		Screens:    x.screens(),
		Floats:     true,
		Tiles:      len(supported) > 0 && !slices.Contains(supported, uint32(x.atoms.above)),
		Composited: owner != nil && owner.Owner != xproto.WindowNone,
	}
}

// screens does not ask GLFW, which crashes on a monitor that has gone before it has heard so.
func (x *x11) screens() (screens []image.Rectangle) {
	if x.xinerama {
		if reply, _ := xinerama.QueryScreens(x.conn).Reply(); reply != nil {
			for _, s := range reply.ScreenInfo {
				screens = append(screens, image.Rect(0, 0, int(s.Width), int(s.Height)).Add(image.Pt(int(s.XOrg), int(s.YOrg))))
			}
		}
	}
	if len(screens) == 0 {
		if root, _ := xproto.GetGeometry(x.conn, xproto.Drawable(x.root)).Reply(); root != nil {
			screens = append(screens, image.Rect(0, 0, int(root.Width), int(root.Height)))
		}
	}
	// The work area leaves out the panels, and spans the monitors.
	if areas, at := x.property(x.atoms.workarea), 4*int(x.workspace()); at+4 <= len(areas) {
		area := image.Rect(0, 0, int(areas[at+2]), int(areas[at+3])).Add(image.Pt(int(areas[at]), int(areas[at+1])))
		for i, screen := range screens {
			if screen.Overlaps(area) {
				screens[i] = screen.Intersect(area)
			}
		}
	}
	return screens
}

func (x *x11) workspace() uint32 { return append(x.property(x.atoms.currentDesktop), 0)[0] }

// property reads a list of numbers from the root window.
func (x *x11) property(name xproto.Atom) (words []uint32) {
	reply, _ := xproto.GetProperty(x.conn, false, x.root, name, xproto.GetPropertyTypeAny, 0, 1<<12).Reply()
	if reply != nil && reply.Format == 32 {
		for word := range slices.Chunk(reply.Value, 4) {
			words = append(words, xgb.Get32(word))
		}
	}
	return words
}
