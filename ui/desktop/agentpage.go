//go:build cgo

package desktop

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tomo/app"
	"tomo/app/surface"
	"tomo/chat"
	"tomo/ui/desktop/viewer"
)

// agentPage chooses who answers, and what they may do unasked and where.
func (d *desktop) agentPage(_ viewer.Host, _ fyne.Window) page {
	// A choice that fails is put back by the refresh.
	choosing := func(choose func(string) error) *widget.Select {
		return widget.NewSelect(nil, func(name string) {
			d.attempt(func() error {
				defer d.Changed()
				return choose(name)
			})
		})
	}
	agents := choosing(func(name string) error { return d.app.UseAgent(d.life, name) })
	modeNames := map[chat.Mode]string{chat.ModeAsk: d.tr("Ask first"), chat.ModeAcceptEdits: d.tr("Accept edits"), chat.ModeBypass: d.tr("Never ask")}
	var modes *widget.Select
	modes = choosing(func(name string) error { return d.app.SetMode(chat.Modes()[slices.Index(modes.Options, name)]) })
	sandboxes := choosing(d.app.SetSandbox)
	for _, mode := range chat.Modes() {
		modes.Options = append(modes.Options, modeNames[mode])
	}
	folders, grants := container.NewVBox(), container.NewVBox()
	addFolder := widget.NewButton(d.tr("Add a folder…"), func() {
		d.chooseFolder(d.tr("A folder to work in"), func(folder string) { d.attempt(func() error { return d.app.AddFolder(folder) }) })
	})
	agent, mode, sandbox := widget.NewFormItem(d.tr("Agent"), agents), widget.NewFormItem(d.tr("Approval"), modes), widget.NewFormItem(d.tr("Commands run in"), sandboxes)
	agent.HintText, mode.HintText, sandbox.HintText = " ", " ", " " // a form makes room only for a hint that it starts with
	form := widget.NewForm(agent, mode, sandbox,
		widget.NewFormItem(d.tr("Folders"), container.NewVBox(folders, container.NewHBox(addFolder))),
		widget.NewFormItem(d.tr("Always allowed"), grants))

	refresh := func() {
		inBackground(d, func() ([]surface.Agent, error) { return d.app.Agents(), nil }, func(list []surface.Agent, _ error) {
			s := d.app.Settings()
			agents.Options, agents.Selected, sandboxes.Options, sandboxes.Selected = nil, d.app.AgentName(), nil, s.Sandbox
			for _, a := range list {
				if agents.Options = append(agents.Options, a.Name); a.Name == agents.Selected {
					agent.HintText = chat.Clip(d.tr(a.Description), 90)
				}
			}
			for _, p := range d.app.Sandboxes() {
				if sandboxes.Options = append(sandboxes.Options, p.Name); p.Name == s.Sandbox {
					sandbox.HintText = chat.Clip(d.tr(p.Title), 90)
				}
			}
			modes.Selected, mode.HintText = modeNames[s.Approval], d.tr(app.DescribeMode(s.Approval))
			removable(d, folders, d.app.Folders(), d.tr("None, so no file can be read or written."), d.tr("Remove"), strings.Clone, d.app.RemoveFolder)
			removable(d, grants, s.Always, d.tr(`Nothing. Answers of "Always" are listed here.`), d.tr("Revoke"), func(g chat.Grant) string {
				return strings.TrimSuffix(g.Tool+" ("+g.Plugin+"): "+g.Scope, ": ")
			}, d.app.Revoke)
			form.Refresh()
		})
	}
	refresh()
	return page{content: container.NewVScroll(container.NewPadded(form)), refresh: refresh}
}

// removable fills a column with items that each have a button to take them away.
func removable[T any](d *desktop, column *fyne.Container, items []T, empty, verb string, describe func(T) string, remove func(T) error) {
	column.Objects = nil
	for _, item := range items {
		button := widget.NewButton(verb, func() { d.attempt(func() error { return remove(item) }) })
		label := &widget.Label{Text: chat.Clip(describe(item), 300), Truncation: fyne.TextTruncateEllipsis}
		column.Objects = append(column.Objects, container.NewBorder(nil, nil, nil, button, label))
	}
	if len(items) == 0 {
		column.Objects = append(column.Objects, &widget.Label{Text: empty, Importance: widget.LowImportance})
	}
	column.Refresh()
}
