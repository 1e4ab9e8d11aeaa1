//go:build cgo

package tray

import (
	"context"
	"image"
	"image/png"
	"io"

	"fyne.io/systray"
)

const mnemonic = "" // menus have none

func encodeIcon(w io.Writer, icon image.Image) error { return png.Encode(w, icon) }

func (t *Tray) open(context.Context) {
	t.present = true
	systray.SetOnTapped(nil) // a click opens the menu, as with every icon in the menu bar
	start, _ := systray.RunWithExternalLoop(t.dress, nil)
	start()
}
