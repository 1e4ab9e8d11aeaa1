package e2e

import (
	"image"
	"slices"

	"tomo/ui/rig"
)

const settingsWindow = "Tomo settings"

// settings opens the settings at a page.
func (d *desk) settings(page string) {
	d.Helper()
	if _, open := d.Window(settingsWindow); !open {
		d.focusInput()
		d.do("key", "ctrl+comma")
	}
	row := slices.Index([]string{"Character", "Appearance", "Model", "Voice", "Privacy", "Memory", "Tools", "Agent", "Plugins", "Log"}, page)
	d.click(d.in(-80, 25+47*row))
	d.do("sleep", 0.3)
}

// in is a point of the page that the settings show.
func (d *desk) in(x, y int) image.Point {
	const sidebar = 160
	d.await("the settings are drawn", func() bool { return rig.Count(d.Capture(d.window(settingsWindow)), rig.Ink) > 0 })
	return d.window(settingsWindow).Min.Add(image.Pt(sidebar+x, y))
}
