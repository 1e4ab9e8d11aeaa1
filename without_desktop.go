//go:build !cgo

package main

import "tomo/ui/cli"

// The window needs cgo, so this build has only the terminal.
func desktopFrontEnd() *cli.Desktop { return nil }
