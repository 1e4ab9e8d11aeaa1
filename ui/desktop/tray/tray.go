//go:build cgo

// Package tray puts an icon with a menu in the system's tray, whenever there is one.
// It goes past Fyne's own, which has to start before the main loop and opens a second
// OpenGL window. A process has one Tray, and its methods run on the main thread.
package tray

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/systray"
	"golang.org/x/image/draw"
)

const iconSize = 64

// A Tray is the icon and its menu.
type Tray struct {
	Title   string
	Icon    []byte       // a PNG
	Do      func(func()) // runs a function on the main thread
	Tapped  func()
	Changed func() // Present has

	present bool
	ready   bool
	wording string   // of the menu that is shown
	actions []func() // of its items, in order
}

// Start shows the icon as soon as there is a tray, and until ctx ends.
func (t *Tray) Start(ctx context.Context) {
	systray.SetOnTapped(func() { t.Do(t.Tapped) })
	t.Do(func() { t.open(ctx) })
}

// Present reports whether the user can see the icon.
func (t *Tray) Present() bool { return t.ready && t.present }

// dress is called, beside the main thread, once the icon has a place.
func (t *Tray) dress() {
	if icon, err := shrink(t.Icon); err == nil {
		systray.SetIcon(icon)
	}
	systray.SetTooltip(t.Title)
	t.Do(func() {
		t.ready = true
		t.Changed()
	})
}

func shrink(file []byte) ([]byte, error) {
	large, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	small := image.NewNRGBA(image.Rect(0, 0, iconSize, iconSize))
	draw.BiLinear.Scale(small, small.Rect, large, large.Bounds(), draw.Src, nil)
	var icon bytes.Buffer
	err = encodeIcon(&icon, small)
	return icon.Bytes(), err
}

// SetMenu replaces the menu. One that reads the same is left alone, since it may be open.
func (t *Tray) SetMenu(menu *fyne.Menu) {
	var wording strings.Builder
	t.actions = nil
	t.read(menu, &wording)
	if wording.String() != t.wording {
		t.wording = wording.String()
		systray.ResetMenu()
		t.add(menu, nil, 0)
	}
}

func (t *Tray) read(menu *fyne.Menu, wording *strings.Builder) {
	for _, item := range menu.Items {
		t.actions = append(t.actions, item.Action)
		fmt.Fprintf(wording, "(%q %v %v", item.Label, item.Checked, item.Disabled)
		if item.ChildMenu != nil {
			t.read(item.ChildMenu, wording)
		}
		wording.WriteString(")")
	}
}

// add makes a menu's items, the first of which has the nth action, and returns the number
// of the action that follows theirs.
func (t *Tray) add(menu *fyne.Menu, parent *systray.MenuItem, n int) int {
	separator, plain, checkbox := systray.AddSeparator, systray.AddMenuItem, systray.AddMenuItemCheckbox
	if parent != nil {
		separator, plain, checkbox = parent.AddSeparator, parent.AddSubMenuItem, parent.AddSubMenuItemCheckbox
	}
	for _, item := range menu.Items {
		var added *systray.MenuItem
		n++
		switch label := strings.ReplaceAll(item.Label, mnemonic, mnemonic+mnemonic); {
		case item.IsSeparator:
			separator()
			continue
		case item.Checked:
			added = checkbox(label, "", true)
		default:
			added = plain(label, "")
		}
		if item.Disabled {
			added.Disable()
		}
		go t.relay(added.ClickedCh, t.wording, n-1)
		if item.ChildMenu != nil {
			n = t.add(item.ChildMenu, added, n)
		}
	}
	return n
}

// relay ends when its item is removed.
func (t *Tray) relay(clicks <-chan struct{}, wording string, action int) {
	for range clicks {
		t.Do(func() {
			if wording == t.wording && t.actions[action] != nil {
				t.actions[action]()
			}
		})
	}
}
