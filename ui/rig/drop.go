package rig

import (
	"errors"
	"fmt"
	"image"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

const xdndVersion = 5

// Drop drops files on the middle of the window with that title.
func (d *Display) Drop(title string, paths ...string) error {
	bounds, _ := d.Window(title)
	return d.DropAt(title, Middle(bounds), paths...)
}

// DropAt drops files at a point of the screen, as a file manager does, and returns once
// the window with that title has taken them. The protocol is XDND.
func (d *Display) DropAt(title string, at image.Point, paths ...string) error {
	target, ok := d.find(title)
	if !ok {
		return fmt.Errorf("no window is titled %q", title)
	}
	// The backdrop takes every event of the display's own connection.
	conn, err := xgb.NewConnDisplay(":" + strconv.Itoa(d.conn.DisplayNumber))
	if err != nil {
		return err
	}
	defer conn.Close()
	source, err := xproto.NewWindowId(conn)
	if err != nil {
		return err
	}
	xproto.CreateWindow(conn, 0, source, d.root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil)
	xproto.SetSelectionOwner(conn, source, d.atom("XdndSelection"), xproto.TimeCurrentTime)
	tell := func(kind string, data ...uint32) {
		words := []uint32{uint32(source), 0, 0, 0, 0}
		copy(words[1:], data)
		message := xproto.ClientMessageEvent{Format: 32, Window: target, Type: d.atom(kind), Data: xproto.ClientMessageDataUnionData32New(words)}
		xproto.SendEvent(conn, false, message.Window, 0, string(message.Bytes()))
	}
	tell("XdndEnter", xdndVersion<<24, uint32(d.atom("text/uri-list")))
	tell("XdndPosition", 0, uint32(at.X<<16|at.Y), xproto.TimeCurrentTime, uint32(d.atom("XdndActionCopy")))

	for deadline := time.Now().Add(Patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		event, err := conn.PollForEvent()
		if err != nil {
			return err
		}
		switch e := event.(type) {
		case xproto.SelectionRequestEvent:
			handOver(conn, e, paths)
		case xproto.ClientMessageEvent:
			switch {
			case e.Type == d.atom("XdndFinished"):
				return nil
			case e.Data.Data32[1]&1 == 0: // the only other message is XdndStatus
				return errors.New("the window refuses files")
			}
			tell("XdndDrop", 0, xproto.TimeCurrentTime)
		}
	}
	return errors.New("the window did not take the drop")
}

// handOver answers a request for what is being dropped.
func handOver(conn *xgb.Conn, request xproto.SelectionRequestEvent, paths []string) {
	var list strings.Builder
	for _, path := range paths {
		list.WriteString((&url.URL{Scheme: "file", Path: path}).String() + "\r\n")
	}
	xproto.ChangeProperty(conn, xproto.PropModeReplace, request.Requestor, request.Property, request.Target, 8, uint32(list.Len()), []byte(list.String()))
	answer := xproto.SelectionNotifyEvent{Time: request.Time, Requestor: request.Requestor, Selection: request.Selection, Target: request.Target, Property: request.Property}
	xproto.SendEvent(conn, false, request.Requestor, 0, string(answer.Bytes()))
}
