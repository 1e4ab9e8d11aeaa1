//go:build cgo

package desktop

import (
	"bytes"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/image/draw"
)

const thumbnailSide = 32

// An attachmentChip shows a picture by its thumbnail, and a text by its name.
type attachmentChip struct {
	widget.BaseWidget
	ground  *canvas.Rectangle
	name    *canvas.Text
	content fyne.CanvasObject
}

// newAttachmentChip takes nil for the thumbnail of a text.
func newAttachmentChip(name string, thumbnail image.Image, button fyne.CanvasObject) *attachmentChip {
	const margin, corner = 3, 9
	c := &attachmentChip{ground: &canvas.Rectangle{CornerRadius: corner}, name: &canvas.Text{Text: shortName(name)}}
	row := container.New(layout.NewCustomPaddedHBoxLayout(0))
	if thumbnail != nil {
		picture := &canvas.Image{Image: thumbnail, CornerRadius: corner - margin}
		picture.SetMinSize(fyne.NewSize(thumbnailSide*float32(thumbnail.Bounds().Dx())/float32(thumbnail.Bounds().Dy()), thumbnailSide))
		row.Add(picture)
	} else {
		row.Add(container.NewPadded(widget.NewIcon(theme.FileTextIcon())))
		row.Add(c.name)
	}
	row.Add(button)
	c.content = container.NewStack(c.ground, container.New(layout.NewCustomPaddedLayout(margin, margin, margin, 0), row))
	c.ExtendBaseWidget(c)
	c.Refresh()
	return c
}

func (c *attachmentChip) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(c.content)
}

func (c *attachmentChip) Refresh() {
	c.ground.FillColor = theme.Color(theme.ColorNameButton)
	c.name.Color, c.name.TextSize = theme.Color(theme.ColorNameForeground), theme.TextSize()-1
	c.BaseWidget.Refresh()
}

// shortName drops the middle, since the end tells files apart.
func shortName(name string) string {
	const head, tail = 10, 8
	if runes := []rune(name); len(runes) > head+tail+1 {
		return string(runes[:head]) + "…" + string(runes[len(runes)-tail:])
	}
	return name
}

// thumbnail shrinks a picture's middle, sharp at twice the scale. It returns nil for what
// is no picture.
func thumbnail(data []byte) image.Image {
	whole, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	size := whole.Bounds().Size()
	part := image.Pt(min(size.X, 2*size.Y), min(size.Y, size.X))
	small := image.NewRGBA(image.Rect(0, 0, 2*thumbnailSide*part.X/part.Y, 2*thumbnailSide))
	draw.BiLinear.Scale(small, small.Rect, whole, image.Rectangle{Max: part}.Add(size.Sub(part).Div(2)), draw.Src, nil)
	return small
}
