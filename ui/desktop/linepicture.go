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

	"tomo/app/character/picture"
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
	for _, p := range r.line.Pictures {
		if p.Fleeting {
			box.Add(smallCaption(r.tr("Looked at the screen (not kept)"), theme.ColorNamePlaceHolder))
		} else {
			box.Add(r.preview(p))
		}
	}
	return box
}

// preview is a small copy of a picture, which opens the whole.
func (r *lineRow) preview(p pluginapi.Picture) fyne.CanvasObject {
	task, seq := r.window.task.ID, r.line.Seq
	read := func() (image.Image, error) {
		data, err := r.app.Picture(task, seq, p)
		if err != nil {
			return nil, err
		}
		whole, _, err := image.Decode(bytes.NewReader(data))
		return whole, err
	}
	button := &pressable{face: container.NewPadded(r.small(read)), tapped: func() { r.openPicture(cmp.Or(p.Name, r.tr("Picture")), read) }}
	button.ExtendBaseWidget(button)
	return button
}

// small shows a picture once it has been read, sharp at twice the scale.
func (r *lineRow) small(read func() (image.Image, error)) *canvas.Image {
	small := &canvas.Image{FillMode: canvas.ImageFillContain, CornerRadius: 9}
	small.SetMinSize(fyne.NewSquareSize(previewHeight))
	inBackground(r.desktop, func() (image.Image, error) {
		whole, err := read()
		if err != nil {
			return nil, err
		}
		size := whole.Bounds().Size()
		return picture.Thumbnail(whole, 2*min(previewWidth, previewHeight*max(size.X, size.Y)/size.Y)), nil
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
	return small
}

func (r *lineRow) portrait() *canvas.Image {
	who := r.app.Character()
	return r.small(func() (image.Image, error) {
		return picture.Decode(who.Files, who.Portraits[pluginapi.ExpressionNeutral])
	})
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
