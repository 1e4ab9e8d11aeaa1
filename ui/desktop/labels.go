//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/chat"
)

// paragraph is a label that wraps.
func paragraph(text string, importance widget.Importance) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, Importance: importance}
}

// setText hides a label that has nothing to say, and leaves a selection alone if
// nothing has changed.
func setText(label *widget.Label, text string) {
	if label.Text != text {
		label.SetText(text)
	}
	setVisible(label, text != "")
}

// showOutcome has a label say how some work went: the error, or else the text.
func showOutcome(label *widget.Label, text string, err error) {
	if label.Importance = widget.MediumImportance; err != nil {
		text, label.Importance = sentence(err.Error()), widget.DangerImportance
	}
	label.SetText(text)
}

func setVisible(o fyne.CanvasObject, visible bool) {
	if visible {
		o.Show()
	} else {
		o.Hide()
	}
}

// newTwoLineList shows a title over a muted detail in each row.
func newTwoLineList(length func() int, row func(i int) (title, detail string)) *widget.List {
	return widget.NewList(length, func() fyne.CanvasObject {
		return container.New(layout.NewCustomPaddedVBoxLayout(-16),
			&widget.Label{Truncation: fyne.TextTruncateEllipsis},
			&widget.Label{Truncation: fyne.TextTruncateEllipsis, Importance: widget.LowImportance, SizeName: theme.SizeNameCaptionText},
		)
	}, func(i widget.ListItemID, o fyne.CanvasObject) {
		title, detail := row(i)
		lines := o.(*fyne.Container).Objects
		lines[0].(*widget.Label).SetText(chat.Clip(title, 200))
		lines[1].(*widget.Label).SetText(chat.Clip(detail, 200))
	})
}
