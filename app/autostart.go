package app

import (
	"fmt"
	"hash/crc32"
	"os"

	"tomo/app/login"
)

// LaunchesAtLogin reports whether this program, with this home, starts when the user
// logs in. It reads a file or the registry.
func (a *App) LaunchesAtLogin() bool {
	item, err := a.loginItem()
	return err == nil && item.Enabled()
}

// SetLaunchAtLogin has the system start Tomo when the user logs in, or not.
func (a *App) SetLaunchAtLogin(on bool) error {
	defer a.front.Changed()
	item, err := a.loginItem()
	if err == nil {
		err = item.Set(on)
	}
	if err != nil {
		return fmt.Errorf("launch at login cannot be changed: %w", err)
	}
	return nil
}

// loginItem gives each portable home an entry of its own.
func (a *App) loginItem() (login.Item, error) {
	program, err := os.Executable()
	item := login.Item{ID: a.opts.Program.ID, Name: "Tomo", Command: []string{program}}
	if a.home.Portable {
		item.ID += fmt.Sprintf("-%08x", crc32.ChecksumIEEE([]byte(a.home.Config)))
		item.Command = append(item.Command, "--home", a.home.Config)
	}
	return item, err
}
