//go:build cgo

// Command bare is the floor that Tomo is measured against: a Fyne window with one
// label. With an argument, a key or a click makes text appear, and F2 opens a second
// window that any key closes.
package main

import (
	"os"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

func main() {
	w := app.NewWithID("app.tomo.bare").NewWindow("Bare")
	label := widget.NewLabel("Hello")
	w.SetContent(label)
	if len(os.Args) > 1 {
		label.Text = ""
		toggle := func() { label.SetText(map[string]string{"": "Hello, hello"}[label.Text]) }
		w.Canvas().SetOnTypedKey(func(key *fyne.KeyEvent) {
			if key.Name == fyne.KeyF2 {
				openSecond()
			} else {
				toggle()
			}
		})
		w.SetContent(container.NewBorder(label, widget.NewButton("Toggle", toggle), nil, nil))
	}
	w.Resize(fyne.NewSize(340, 240))
	w.CenterOnScreen()
	w.ShowAndRun()
}

func openSecond() {
	w := fyne.CurrentApp().NewWindow("Second")
	w.SetContent(widget.NewLabel("Hello"))
	w.Canvas().SetOnTypedKey(func(*fyne.KeyEvent) { w.Close() })
	w.Resize(fyne.NewSize(960, 680))
	w.CenterOnScreen()
	w.Show()
}
