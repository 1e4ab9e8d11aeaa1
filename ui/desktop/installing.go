//go:build cgo

package desktop

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"tomo/app/loader"
	"tomo/chat"
)

// askToInstall asks where a plugin is.
func (d *desktop) askToInstall(w fyne.Window) {
	source := &widget.Entry{PlaceHolder: d.tr("A folder, a zip file or a git address")}
	form := dialog.NewForm(d.tr("Install a plugin"), d.tr("Install"), d.tr("Cancel"), []*widget.FormItem{
		{Text: d.tr("From"), Widget: source, HintText: d.tr("You can also drop a zip file on this window.")},
	}, func(confirmed bool) {
		if confirmed {
			d.install(w, strings.TrimSpace(source.Text))
		}
	}, w)
	source.OnSubmitted = func(string) { form.Submit() }
	form.Resize(fyne.NewSize(520, 0))
	form.Show()
	w.Canvas().Focus(source)
}

// install shows its progress. The plugin then asks for consent as any other does.
func (d *desktop) install(w fyne.Window, source string) {
	status := &widget.Label{Text: d.tr("Reading…"), Truncation: fyne.TextTruncateEllipsis}
	waiting := dialog.NewCustomWithoutButtons(d.tr("Installing"), status, w)
	waiting.Resize(fyne.NewSize(520, 0))
	waiting.Show()
	progress := writerFunc(func(text string) { d.do(func() { status.SetText(chat.Clip(text, 100)) }) })
	inBackground(d, func() (loader.Plugin, error) { return d.app.InstallPlugin(d.life, source, progress) }, func(_ loader.Plugin, err error) {
		if waiting.Hide(); err != nil {
			d.complain(w, err)
		}
	})
}

type writerFunc func(string)

func (f writerFunc) Write(b []byte) (int, error) {
	f(string(b))
	return len(b), nil
}
