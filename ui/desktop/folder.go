//go:build cgo

package desktop

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/widget"
)

// folderButton opens a folder in the system's file manager, making it if need be.
func (d *desktop) folderButton(label, dir string) *widget.Button {
	return widget.NewButton(label, func() {
		d.attempt(func() error {
			if err := os.MkdirAll(dir, 0o700); err != nil {
				return err
			}
			return d.fyne.OpenURL(&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")})
		})
	})
}
