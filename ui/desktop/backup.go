//go:build cgo

package desktop

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// backupControls write a backup, and restore one.
func (d *desktop) backupControls(w fyne.Window) fyne.CanvasObject {
	status := paragraph(d.tr("A backup holds your settings, conversations, memories, characters and plugins, and no keys."), widget.LowImportance)
	report := func(text string, err error) { showOutcome(status, text, err) }
	backUp := widget.NewButton(d.tr("Back up…"), func() {
		d.chooseFolder(d.tr("Where to save it"), func(folder string) {
			file := filepath.Join(folder, d.app.BackupName())
			report(d.tr("Saving…"), nil)
			inBackground(d, func() (string, error) { return d.tr("Saved as %s", file), d.app.BackUp(d.life, file) }, report)
		})
	})
	restore := widget.NewButton(d.tr("Restore…"), func() {
		d.chooseFile(d.tr("Choose a backup"), func(file string) { d.askToRestore(w, file, report) })
	})
	return container.NewVBox(status, container.NewPadded(container.NewHBox(backUp, restore)))
}

func (d *desktop) askToRestore(w fyne.Window, file string, report func(string, error)) {
	question := d.tr("Your present data is set aside, and Tomo restarts. Restore only a backup of your own, since its plugins will run.")
	d.confirm(w, filepath.Base(file), question, d.tr("Restore"), func() {
		report(d.tr("Reading…"), nil)
		inBackground(d, func() ([]string, error) { return d.app.Restore(d.life, file) }, func(aside []string, err error) {
			if report("", err); err == nil {
				d.notify(d.tr("Your earlier data is in %s", strings.Join(aside, ", ")))
				d.restarting = true
				d.quit()
			}
		})
	})
}

// relaunch starts the program again as it was started, since Fyne runs once to a process.
func relaunch() error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	return exec.Command(program, os.Args[1:]...).Start()
}
