//go:build cgo

package desktop

import (
	"bytes"
	"cmp"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/image/draw"

	"tomo/pluginapi"
	"tomo/ui/desktop/flow"
)

// A picture's row has its height before the picture is read, so nothing jumps then.
const previewHeight, previewWidth = 140, 300

// attached shows what the user sent with a message, or is nil.
func (r *lineRow) attached() *flow.Box {
	box := r.pictures()
	for _, file := range r.line.Files {
		button := newTextButton(theme.FileTextIcon(), func() { r.openText(file.Name, file.Text) }, smallCaption(shortName(file.Name), theme.ColorNameForeground))
		chip := flow.NewBox(flow.Style{Stroke: theme.ColorNameInputBorder, Radius: 9}, button)
		box.Add(container.NewGridWrap(chip.SizeAt(previewWidth), chip))
	}
	if box.Children == nil {
		return nil
	}
	return box
}

func (r *lineRow) pictures() *flow.Box {
	box := flow.NewBox(flow.Style{Across: true, Gap: 6})
	for _, picture := range r.line.Pictures {
		if picture.Fleeting {
			box.Add(smallCaption(r.tr("Looked at the screen (not kept)"), theme.ColorNamePlaceHolder))
		} else {
			box.Add(r.preview(picture))
		}
	}
	return box
}

// preview is a small copy of a picture, which opens the whole.
func (r *lineRow) preview(picture pluginapi.Picture) fyne.CanvasObject {
	task, seq := r.window.task.ID, r.line.Seq
	read := func() (image.Image, error) {
		data, err := r.app.Picture(task, seq, picture)
		if err != nil {
			return nil, err
		}
		whole, _, err := image.Decode(bytes.NewReader(data))
		return whole, err
	}
	small := &canvas.Image{FillMode: canvas.ImageFillContain, CornerRadius: 9}
	small.SetMinSize(fyne.NewSquareSize(previewHeight))
	button := &pressable{face: container.NewPadded(small), tapped: func() { r.openPicture(cmp.Or(picture.Name, r.tr("Picture")), read) }}
	button.ExtendBaseWidget(button)
	inBackground(r.desktop, func() (image.Image, error) {
		whole, err := read()
		if err != nil {
			return nil, err
		}
		return shrink(whole), nil
	}, func(shrunk image.Image, err error) {
		if small.Image = shrunk; err != nil {
			small.Resource = theme.BrokenImageIcon()
		} else {
			size := shrunk.Bounds().Size()
			small.SetMinSize(fyne.NewSize(min(previewWidth, float32(previewHeight*size.X/size.Y+1)), previewHeight))
		}
		small.Refresh()
		r.reel.Place()
	})
	return button
}

// shrink leaves a preview sharp at twice the scale.
func shrink(whole image.Image) image.Image {
	size := whole.Bounds().Size()
	scale := min(1, 2*previewWidth/float64(size.X), 2*previewHeight/float64(size.Y))
	small := image.NewRGBA(image.Rect(0, 0, max(1, int(float64(size.X)*scale)), max(1, int(float64(size.Y)*scale))))
	draw.BiLinear.Scale(small, small.Rect, whole, whole.Bounds(), draw.Src, nil)
	return small
}

func (d *desktop) openPicture(title string, read func() (image.Image, error)) {
	inBackground(d, read, func(whole image.Image, err error) {
		if err != nil {
			d.Warn(err)
			return
		}
		d.openAfresh(title, fyne.NewSize(900, 640), func(fyne.Window) page {
			return page{content: &canvas.Image{Image: whole, FillMode: canvas.ImageFillContain}}
		})
	})
}
