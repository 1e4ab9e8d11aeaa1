package rig

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
)

// The screen's size, and the colour of the window that fills it.
const (
	screenWidth, screenHeight = 1280, 800
	Backdrop                  = Color(0x9db7d5)
)

// A Display is a virtual screen with a window manager and a D-Bus.
type Display struct {
	// Env puts a program on the display.
	Env []string

	conn       *xgb.Conn
	root       xproto.Window
	children   []*Process
	clicks     atomic.Int32
	compositor *Process
	monitors   int
}

// MissingPrograms lists what a Display needs and the PATH lacks.
func MissingPrograms() []string {
	return slices.DeleteFunc([]string{"Xvfb", "openbox", "picom", "xdotool", "xrandr", "dbus-daemon"}, func(name string) bool {
		_, err := exec.LookPath(name)
		return err == nil
	})
}

// StartDisplay starts a display, with or without a compositor.
func StartDisplay(home string, composited bool) (d *Display, err error) {
	d = &Display{Env: Env(home)}
	bus, variable, err := StartBus(home)
	if err != nil {
		return nil, err
	}
	d.children, d.Env = append(d.children, bus), append(d.Env, variable)
	if err = d.startServer(); err == nil {
		err = d.startOwner("WM_S0", "openbox", "--sm-disable")
	}
	if err == nil && composited {
		err = d.StartCompositor()
	}
	if err == nil {
		err = d.showBackdrop()
	}
	if err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Display) startServer() error {
	number, announce, err := os.Pipe()
	if err != nil {
		return err
	}
	defer number.Close()
	cmd := exec.Command("Xvfb", "-displayfd", "3", "-screen", "0", fmt.Sprintf("%dx%dx24", screenWidth, screenHeight), "-nolisten", "tcp", "-noreset")
	cmd.ExtraFiles = []*os.File{announce}
	if err := errors.Join(d.start(cmd), announce.Close()); err != nil {
		return err
	}
	line, err := bufio.NewReader(number).ReadString('\n')
	if err != nil {
		return fmt.Errorf("Xvfb did not start: %w", err)
	}
	name := ":" + strings.TrimSpace(line)
	d.Env = append(d.Env, "DISPLAY="+name)
	xgb.Logger.SetOutput(io.Discard)
	if d.conn, err = xgb.NewConnDisplay(name); err != nil {
		return err
	}
	d.root = xproto.Setup(d.conn).DefaultScreen(d.conn).Root
	return xtest.Init(d.conn)
}

func (d *Display) start(cmd *exec.Cmd) error {
	cmd.Env = d.Env
	p, err := Start(cmd)
	if err == nil {
		d.children = append(d.children, p)
	}
	return err
}

// startOwner starts a program, and waits until it owns an X selection.
func (d *Display) startOwner(selection, program string, args ...string) error {
	if err := d.start(exec.Command(program, args...)); err != nil {
		return err
	}
	if !Until(func() bool {
		reply, err := xproto.GetSelectionOwner(d.conn, d.atom(selection)).Reply()
		return err == nil && reply.Owner != xproto.WindowNone
	}) {
		return fmt.Errorf("%s did not start: %s", program, d.children[len(d.children)-1].Output())
	}
	return nil
}

func (d *Display) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(d.conn, false, uint16(len(name)), name).Reply()
	if err != nil {
		return xproto.AtomNone
	}
	return reply.Atom
}

// showBackdrop fills the screen, because a compositor leaves ghosts on a bare one.
func (d *Display) showBackdrop() error {
	window, err := xproto.NewWindowId(d.conn)
	if err != nil {
		return err
	}
	xproto.CreateWindow(d.conn, 0, window, d.root, 0, 0, screenWidth, screenHeight, 0, xproto.WindowClassInputOutput, 0,
		xproto.CwBackPixel|xproto.CwEventMask, []uint32{uint32(Backdrop), xproto.EventMaskButtonPress})
	kind := make([]byte, 4)
	xgb.Put32(kind, uint32(d.atom("_NET_WM_WINDOW_TYPE_DESKTOP")))
	xproto.ChangeProperty(d.conn, xproto.PropModeReplace, window, d.atom("_NET_WM_WINDOW_TYPE"), xproto.AtomAtom, 32, 1, kind)
	go func() {
		for event, err := d.conn.WaitForEvent(); event != nil || err != nil; event, err = d.conn.WaitForEvent() {
			if _, ok := event.(xproto.ButtonPressEvent); ok {
				d.clicks.Add(1)
			}
		}
	}()
	// A window manager that is still starting may miss the request.
	if !Until(func() bool {
		xproto.MapWindow(d.conn, window)
		return Count(d.Capture(image.Rect(0, 0, 1, 1)), Backdrop) == 1
	}) {
		return errors.New("the backdrop did not appear")
	}
	return nil
}

// BackdropClicks counts the clicks that no other window took.
func (d *Display) BackdropClicks() int { return int(d.clicks.Load()) }

// Screen is the whole display.
func Screen() image.Rectangle { return image.Rect(0, 0, screenWidth, screenHeight) }

// Capture returns what is on a part of the screen, or blackness if it cannot.
func (d *Display) Capture(area image.Rectangle) *image.RGBA {
	area = area.Intersect(Screen())
	shot := image.NewRGBA(area)
	reply, err := xproto.GetImage(d.conn, xproto.ImageFormatZPixmap, xproto.Drawable(d.root),
		int16(area.Min.X), int16(area.Min.Y), uint16(area.Dx()), uint16(area.Dy()), 1<<32-1).Reply()
	for i := 0; err == nil && i < len(shot.Pix); i += 4 {
		shot.Pix[i], shot.Pix[i+1], shot.Pix[i+2], shot.Pix[i+3] = reply.Data[i+2], reply.Data[i+1], reply.Data[i], 0xff
	}
	return shot
}

// Xdotool runs xdotool on the display.
func (d *Display) Xdotool(args ...any) (string, error) {
	cmd := exec.Command("xdotool")
	for _, arg := range args {
		cmd.Args = append(cmd.Args, fmt.Sprint(arg))
	}
	cmd.Env = d.Env
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%v: %w: %s", cmd.Args, err, out)
	}
	return strings.TrimSpace(string(out)), err
}

func (d *Display) find(title string) (xproto.Window, bool) {
	out, _ := d.Xdotool("search", "--onlyvisible", "--name", "^"+title+"$") // no output says as much
	id, err := strconv.ParseUint(out, 10, 32)
	return xproto.Window(id), err == nil
}

// Window returns where the visible window with that title is.
func (d *Display) Window(title string) (bounds image.Rectangle, ok bool) {
	id, ok := d.find(title)
	if !ok {
		return bounds, false
	}
	size, err := xproto.GetGeometry(d.conn, xproto.Drawable(id)).Reply()
	if err != nil {
		return bounds, false
	}
	at, err := xproto.TranslateCoordinates(d.conn, id, d.root, 0, 0).Reply()
	if err != nil {
		return bounds, false
	}
	return image.Rect(0, 0, int(size.Width), int(size.Height)).Add(image.Pt(int(at.DstX), int(at.DstY))), true
}

// PressEnter presses Enter without the delay of starting a program.
func (d *Display) PressEnter() {
	const keycode = 36
	xtest.FakeInput(d.conn, xproto.KeyPress, keycode, 0, d.root, 0, 0, 0)
	xtest.FakeInput(d.conn, xproto.KeyRelease, keycode, 0, d.root, 0, 0, 0)
}

// Click clicks wherever the pointer is, likewise.
func (d *Display) Click() {
	xtest.FakeInput(d.conn, xproto.ButtonPress, 1, 0, d.root, 0, 0, 0)
	xtest.FakeInput(d.conn, xproto.ButtonRelease, 1, 0, d.root, 0, 0, 0)
}

// Close stops all that the display started.
func (d *Display) Close() {
	if d.conn != nil {
		d.conn.Close()
	}
	for _, child := range slices.Backward(d.children) {
		child.Stop()
	}
}
