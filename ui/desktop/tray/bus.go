//go:build cgo && !windows && !darwin

package tray

import (
	"context"
	"image"
	"image/png"
	"io"
	"sync"

	"fyne.io/systray"
	"github.com/godbus/dbus/v5"
)

const (
	watcher  = "org.kde.StatusNotifierWatcher"
	mnemonic = "_" // marks an item's key, unless it is doubled
)

func encodeIcon(w io.Writer, icon image.Image) error { return png.Encode(w, icon) }

func (t *Tray) open(ctx context.Context) { go t.follow(ctx) }

// follow tells of a StatusNotifier host that comes or goes. At login, the panel may well
// start after Tomo. With no bus there is no tray, and nothing to report.
func (t *Tray) follow(ctx context.Context) {
	conn, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return
	}
	defer func() { _ = conn.Close() }()
	if conn.Auth(nil) != nil || conn.Hello() != nil ||
		conn.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, watcher)) != nil ||
		conn.AddMatchSignal(dbus.WithMatchInterface(watcher)) != nil {
		return
	}
	news := make(chan *dbus.Signal, 1)
	conn.Signal(news)
	appear := sync.OnceFunc(func() {
		systray.SetTitle(t.Title)
		start, _ := systray.RunWithExternalLoop(nil, nil)
		start()
		t.dress()
	})
	for open := true; open; _, open = <-news {
		var hosted bool // stays false if there is no watcher
		_ = conn.Object(watcher, "/StatusNotifierWatcher").
			Call("org.freedesktop.DBus.Properties.Get", dbus.FlagNoAutoStart, watcher, "IsStatusNotifierHostRegistered").Store(&hosted)
		if hosted {
			appear()
		}
		t.Do(func() {
			if hosted != t.present {
				t.present = hosted
				t.Changed()
			}
		})
	}
}
