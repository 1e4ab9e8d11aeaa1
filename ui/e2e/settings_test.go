package e2e

import (
	"image"
	"slices"
	"strings"
	"testing"

	"tomo/ui/rig"
)

const settingsWindow = "Tomo settings"

var settingsPages = []string{"Character", "Appearance", "Model", "Voice", "Privacy", "Memory", "Tools", "Agent", "Plugins", "Log"}

// settings opens the settings at a page.
func (d *desk) settings(page string) {
	d.Helper()
	if _, open := d.Window(settingsWindow); !open {
		d.focusInput()
		d.do("key", "ctrl+comma")
	}
	row := slices.Index(settingsPages, page)
	d.click(d.in(-80, 25+47*row))
	d.do("sleep", 0.3)
}

// in is a point of the page that the settings show.
func (d *desk) in(x, y int) image.Point {
	const sidebar = 160
	d.await("the settings are drawn", func() bool { return rig.Count(d.Capture(d.window(settingsWindow)), rig.Ink) > 0 })
	return d.window(settingsWindow).Min.Add(image.Pt(sidebar+x, y))
}

// pick chooses the nth option of the select at a point.
func (d *desk) pick(at image.Point, nth int) {
	d.click(at)
	d.do("sleep", 0.3)
	d.click(at.Add(image.Pt(0, 38+38*nth)))
}

func TestThemeAndLanguageChangeAtOnce(t *testing.T) {
	const darkPanel, darkPage = rig.Color(0x2e2726), rig.Color(0x221d1c)
	d := newDesk(t, true)
	d.model(rig.Say())
	d.open()
	for _, page := range settingsPages {
		d.settings(page)
		d.snap(page)
	}
	d.settings("Appearance")
	language, theme, sidebar := d.in(400, 22), d.in(400, 62), d.in(-80, 25)
	d.pick(theme, 2)
	d.await("both windows turn dark", func() bool { return d.sees(darkPanel) && d.sees(darkPage) && !d.sees(rig.Panel) })
	d.pick(language, 2)
	d.window("Tomo 设置")
	d.snap("chinese")
	d.pick(language, 3)
	d.window("Tomo の設定")
	contains(t, d.read(settingsFile), "theme: dark", "language: ja")
	for i, page := range settingsPages {
		d.click(sidebar.Add(image.Pt(0, 47*i)))
		d.snap("ja-" + page)
	}
}

func TestLanguageFollowsTheSystem(t *testing.T) {
	d := newDesk(t, true)
	d.env = append(d.env, "LANG=zh_CN.UTF-8")
	d.open()
	d.snap("card")
	d.focusInput()
	d.do("key", "ctrl+comma")
	d.window("Tomo 设置")
}

func TestPrivacyPageErasesEveryConversation(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say("Noted."))
	d.user.tomo("chat", "-m", "first secret").prints("Noted.")
	d.user.tomo("chat", "--new", "-m", "second secret").prints("Noted.")
	d.open()
	d.settings("Privacy")
	d.press(settingsWindow, rig.Button, 2)
	d.press(settingsWindow, rig.Danger, 0)
	d.await("they are gone", func() bool { return !strings.Contains(d.user.tomo("history", "list").stdout, "secret") })
}
