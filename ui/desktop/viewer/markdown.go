package viewer

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"tomo/app/view"
	"tomo/ui/desktop/markdown"
)

func newMarkdown() (fyne.CanvasObject, func(view.Node)) {
	text, pad := markdown.New(markdown.Markdown), theme.InnerPadding() // it lines up with labels
	return container.New(layout.NewCustomPaddedLayout(pad, pad, pad, pad), text), func(n view.Node) { text.SetText(shorten(n.Text)) }
}
