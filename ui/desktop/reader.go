//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tomo/ui/desktop/flow"
	"tomo/ui/desktop/markdown"
)

// showText fills a reel with one plain text.
func (d *desktop) showText(reel *flow.Reel, text string) {
	row := &flow.Row{}
	row.Set(0, func() flow.Piece {
		return flow.NewBox(flow.Style{Padding: fyne.NewSize(0, 12)}, d.newLongText(markdown.Plain, text, reel.Place).box)
	})
	reel.SetRows([]*flow.Row{row}, 0, 1)
	reel.GoTo(0, 0)
}

// scrollByKey reports whether a key is one that scrolls.
func scrollByKey(reel *flow.Reel, key fyne.KeyName) bool {
	line, screen := 3*theme.TextSize(), reel.Size().Height*0.85
	distance, scrolls := map[fyne.KeyName]float32{fyne.KeyUp: -line, fyne.KeyDown: line, fyne.KeyPageUp: -screen, fyne.KeyPageDown: screen}[key]
	if scrolls {
		reel.Scroll(float32(int(distance)))
	}
	return scrolls
}

// newReader returns a reel that a window's keys scroll.
func newReader(w fyne.Window) *flow.Reel {
	reel := flow.NewReel(readingWidth)
	w.Canvas().SetOnTypedKey(func(key *fyne.KeyEvent) { scrollByKey(reel, key.Name) })
	return reel
}

// openAfresh replaces any window that shows something else by that title.
func (d *desktop) openAfresh(title string, size fyne.Size, build func(fyne.Window) page) {
	key := "showing " + title // a file's name must not be taken for another window's key
	if open, ok := d.windows[key]; ok {
		open.window.Close()
	}
	d.openWindow(key, size, func(w fyne.Window) page {
		w.SetTitle(title)
		return build(w)
	})
}

// openText shows a text in a window of its own.
func (d *desktop) openText(title, text string) {
	d.openAfresh(title, fyne.NewSize(720, 560), func(w fyne.Window) page {
		reel := newReader(w)
		d.showText(reel, text)
		return page{content: reel}
	})
}
