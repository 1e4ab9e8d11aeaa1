package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// alert shows an error that nobody would see otherwise, as after a double-click.
func alert(err error) {
	if _, unheard := os.Stderr.Stat(); unheard != nil {
		text, _ := windows.UTF16PtrFromString(printable(err.Error())) // which drops any NUL
		_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Tomo cannot run"), windows.MB_ICONERROR)
	}
}
