//go:build cgo

package desktop

import (
	"image"
	"path/filepath"
	"slices"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/app"
	"tomo/chat"
)

// attachments are what will go with an input's next message.
type attachments struct {
	button *iconButton       // offers a file or a region of the screen
	chips  *container.Scroll // a row of them, hidden while there are none

	d       *desktop
	window  fyne.Window
	changed func()
	row     *fyne.Container
	held    []*heldAttachment
	reading sync.Mutex // one at a time, since shrinking a photo takes hundreds of megabytes
}

type heldAttachment struct {
	app.Attachment
	thumbnail image.Image // nil for a text
	loading   bool
}

// newAttachments calls changed whenever one comes or goes.
func (d *desktop) newAttachments(w fyne.Window, changed func()) *attachments {
	a := &attachments{d: d, window: w, changed: changed, row: container.NewHBox()}
	a.button, a.chips = newIconButton(theme.MailAttachmentIcon(), a.offer), container.NewHScroll(a.row)
	a.chips.Hide()
	return a
}

func (a *attachments) offer() {
	file := fyne.NewMenuItemWithIcon(a.d.tr("A picture or a file…"), theme.FileIcon(), a.choose)
	region := fyne.NewMenuItemWithIcon(a.d.tr("A region of the screen…"), theme.ViewFullScreenIcon(), a.pick)
	menu := widget.NewPopUpMenu(fyne.NewMenu("", file, region), a.window.Canvas())
	menu.ShowAtRelativePosition(fyne.NewPos(0, -menu.MinSize().Height), a.button)
}

func (a *attachments) choose() {
	a.d.chooseFile(a.d.tr("Attach a picture or a text file"), func(path string) {
		a.add(path)
		a.window.RequestFocus()
	})
}

func (a *attachments) pick() {
	name := a.d.tr("Screen region")
	a.d.pickRegion(func(region image.Image) {
		if region != nil {
			a.load(name, func() (app.Attachment, error) { return chat.ImageAttachment(name, region) })
		}
		a.window.RequestFocus()
	})
}

// add attaches a file, or says on a card why it cannot be.
func (a *attachments) add(path string) {
	a.load(filepath.Base(path), func() (app.Attachment, error) { return app.ReadAttachment(path) })
}

// command acts on a line if it is /attach, and reports whether it was.
func (a *attachments) command(line string) bool {
	path, ok := app.AttachRequest(line)
	if ok && path == "" {
		a.choose()
	} else if ok {
		a.add(path)
	}
	return ok
}

// load shows a name at once, since a large photo takes a moment.
func (a *attachments) load(name string, read func() (app.Attachment, error)) {
	if len(a.held) >= chat.MaxAttachments {
		a.d.Warn(chat.ErrTooManyAttachments)
		return
	}
	h := &heldAttachment{Attachment: app.Attachment{Name: name}, loading: true}
	a.show(append(a.held, h))
	inBackground(a.d, func() (heldAttachment, error) {
		a.reading.Lock()
		defer a.reading.Unlock()
		attachment, err := read()
		return heldAttachment{Attachment: attachment, thumbnail: thumbnail(attachment.Picture.Data)}, err
	}, func(loaded heldAttachment, err error) {
		if *h = loaded; err != nil {
			a.remove(h)
			a.d.Warn(err)
		} else {
			a.show(a.held)
		}
	})
}

// loading reports that a message sent now would go without one.
func (a *attachments) loading() bool {
	return slices.ContainsFunc(a.held, func(h *heldAttachment) bool { return h.loading })
}

// ready lists those that have been read.
func (a *attachments) ready() (ready []app.Attachment) {
	for _, h := range a.held {
		if !h.loading {
			ready = append(ready, h.Attachment)
		}
	}
	return ready
}

// take hands them all over, for a caller who has seen that none is loading.
func (a *attachments) take() []app.Attachment {
	taken := a.ready()
	if len(taken) > 0 {
		a.show(nil)
	}
	return taken
}

// restore puts back those of a draft, or of a message that came to nothing.
func (a *attachments) restore(taken []app.Attachment) {
	for _, attachment := range taken {
		a.load(attachment.Name, func() (app.Attachment, error) { return attachment, nil })
	}
}

func (a *attachments) remove(gone *heldAttachment) {
	a.show(slices.DeleteFunc(a.held, func(h *heldAttachment) bool { return h == gone }))
}

func (a *attachments) show(held []*heldAttachment) {
	a.held, a.row.Objects = held, nil
	for _, h := range held {
		a.row.Add(newAttachmentChip(h.Name, h.thumbnail, newIconButton(theme.CancelIcon(), func() { a.remove(h) })))
	}
	setVisible(a.chips, len(held) > 0)
	a.changed()
	a.chips.Refresh()
}
