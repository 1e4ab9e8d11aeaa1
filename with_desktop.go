//go:build cgo

package main

import (
	"tomo/ui/cli"
	"tomo/ui/desktop"
)

func desktopFrontEnd() *cli.Desktop {
	return &cli.Desktop{Check: desktop.Check, Diagnose: desktop.Diagnose, Run: desktop.Run}
}
