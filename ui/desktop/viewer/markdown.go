package viewer

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tomo/app/view"
)

func newMarkdown() (fyne.CanvasObject, func(view.Node)) {
	text := &widget.RichText{Wrapping: fyne.TextWrapWord}
	text.Scroll = fyne.ScrollNone
	return text, func(n view.Node) {
		text.Segments = widget.NewRichTextFromMarkdown(shorten(n.Text)).Segments
		disarm(text.Segments)
		text.Refresh()
	}
}

// disarm makes text of images, which Fyne would fetch on the main thread, and of
// links that could start a program.
func disarm(segments []widget.RichTextSegment) {
	for i, segment := range segments {
		switch s := segment.(type) {
		case *widget.ImageSegment:
			segments[i] = &widget.TextSegment{Text: "[image]", Style: widget.RichTextStyleInline}
		case *widget.HyperlinkSegment:
			if s.URL == nil || !slices.Contains([]string{"http", "https", "mailto"}, s.URL.Scheme) {
				segments[i] = &widget.TextSegment{Text: s.Text, Style: widget.RichTextStyleInline}
			}
		case *widget.ParagraphSegment:
			disarm(s.Texts)
		case *widget.ListSegment:
			disarm(s.Items)
		case *widget.TableSegment:
			for _, cell := range slices.Concat(append(s.Rows, s.Headers)...) {
				disarm(cell)
			}
		}
	}
}
