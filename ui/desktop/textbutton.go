//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/chat"
	"tomo/ui/desktop/flow"
)

func smallCaption(text string, color fyne.ThemeColorName) *flow.Caption {
	const longest = 160
	return flow.NewCaption(chat.Clip(text[:min(len(text), 8*longest)], longest), color, 0.9, fyne.TextStyle{})
}

// A textButton is an icon and captions, with no box around them.
type textButton struct {
	pressable
	icon *widget.Icon
	row  *flow.Box
}

func newTextButton(icon fyne.Resource, tapped func(), captions ...fyne.CanvasObject) *textButton {
	b := &textButton{icon: widget.NewIcon(theme.NewDisabledResource(icon))}
	b.row = flow.NewBox(flow.Style{Across: true, Gap: 6, Padding: fyne.NewSize(6, 5)}, container.NewGridWrap(fyne.NewSquareSize(16), b.icon))
	b.row.Add(captions...)
	b.face, b.tapped = b.row, tapped
	b.ExtendBaseWidget(b)
	return b
}

func (b *textButton) SizeAt(width float32) fyne.Size { return b.row.SizeAt(width) }
