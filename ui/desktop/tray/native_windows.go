//go:build cgo

package tray

import (
	"context"
	"image"
	"io"
	"runtime"

	"fyne.io/systray"
	"github.com/fyne-io/image/ico"
)

const mnemonic = "&" // marks an item's key, unless it is doubled

func encodeIcon(w io.Writer, icon image.Image) error { return ico.Encode(w, icon) }

// open gives the icon a thread of its own, which its menu holds up while it is open.
func (t *Tray) open(ctx context.Context) {
	t.present = true
	go func() {
		runtime.LockOSThread()
		systray.Run(func() {
			t.dress()
			context.AfterFunc(ctx, systray.Quit) // or the icon outlives the process
		}, nil)
	}()
}
