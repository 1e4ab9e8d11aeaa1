package planner

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"tomo/pluginapi"
)

const (
	pastShown = 100
	// longestEditable is in bytes. The window's text box is slow with more.
	longestEditable = 30_000
)

func (t *tab) reminderPage() (pluginapi.Column, error) {
	rs, now := t.reminders(), t.now()
	pending, past, err := rs.all(pastShown)
	if err != nil {
		return nil, err
	}
	all := append(pending, past...)
	chosen := slices.IndexFunc(all, func(r reminder) bool { return r.ID == t.id })
	list := t.list("reminders", linesOf(all, func(r reminder) string { return r.line(now) }), chosen, 5, func(i int) { t.choose(all[i].ID, note{}) })

	var r reminder
	f, example := form{t, "reminder"}, "in 10m, tomorrow at 9am, every weekday at 9:00"
	save := f.primary("Add", func() (string, error) { return rs.add(f.value("when", ""), f.value("text", "")) })
	buttons := pluginapi.Row{save}
	if chosen >= 0 {
		r = all[chosen]
		f, example = form{t, fmt.Sprint("reminder ", r.ID)}, "A new time, or nothing to keep it"
		save = f.primary("Save", func() (string, error) {
			return rs.edit(r.ID, strings.TrimSpace(f.value("when", "")), new(f.value("text", r.Text)))
		})
		buttons = pluginapi.Row{save}
		if r.canSnooze() {
			buttons = append(buttons, f.button("Snooze", func() (string, error) { return rs.snooze(r.ID, strings.TrimSpace(f.value("when", ""))) }))
		}
		if r.isOpen() {
			buttons = append(buttons, f.button("Cancel reminder", func() (string, error) { return rs.cancel(r.ID) }))
		} else if !r.Cancelled.IsZero() {
			buttons = append(buttons, f.button("Restore", func() (string, error) { return rs.restore(r.ID) }))
		}
		buttons = append(buttons, f.newButton())
	}
	return pluginapi.Column{list, pluginapi.Form{
		{Label: "What", View: f.entry("text", r.Text, "", save)},
		{Label: "When", View: f.entry("when", "", example, save)},
	}, buttons}, nil
}

func (t *tab) todoPage() (pluginapi.Column, error) {
	ts, now := t.todos(), t.now()
	open, done, err := ts.all(pastShown)
	if err != nil {
		return nil, err
	}
	all := append(open, done...)
	chosen := slices.IndexFunc(all, func(item todo) bool { return item.ID == t.id })
	list := t.list("todos", linesOf(all, func(item todo) string { return item.line(now) }), chosen, 7, func(i int) { t.choose(all[i].ID, note{}) })

	if chosen < 0 {
		f := form{t, "todo"}
		add := f.primary("Add", func() (string, error) { return ts.add(f.value("text", "")) })
		return pluginapi.Column{list, f.entry("text", "", "Something to do", add), pluginapi.Row{add}}, nil
	}
	item := all[chosen]
	f := form{t, fmt.Sprint("todo ", item.ID)}
	save := f.primary("Save", func() (string, error) { return ts.edit(item.ID, f.value("text", item.Text)) })
	tick := f.button("Done", func() (string, error) { return ts.complete(item.ID) })
	if !item.isOpen() {
		tick = f.button("Reopen", func() (string, error) { return ts.reopen(item.ID) })
	}
	return pluginapi.Column{list, f.entry("text", item.Text, "", save), pluginapi.Row{save, tick, f.newButton()}}, nil
}

func (t *tab) notePage() (pluginapi.Column, error) {
	ns := t.notes()
	present, deleted, err := ns.folder().list()
	if err != nil {
		return nil, err
	}
	all := append(present, deleted...)
	lines := append(linesOf(present, note.name), linesOf(deleted, func(n note) string { return n.name() + " — deleted" })...)
	chosen := slices.Index(all, t.note)
	page := pluginapi.Column{t.list("notes", lines, chosen, 4, func(i int) { t.choose(0, all[i]) })}
	if chosen >= 0 {
		page = append(page, t.noteEditor(t.note)...)
	} else {
		f := form{t, "note"}
		add := f.primary("Add", func() (string, error) { return ns.append(f.value("name", ""), f.value("text", "")) })
		body := f.entry("text", "", "Markdown", add)
		body.Multiline, body.Rows = true, 10
		page = append(page, f.entry("name", "", "Name", add), body, pluginapi.Row{add})
	}
	return append(page, pluginapi.Label{Text: t.host.Translate("Notes are Markdown files in %s", ns.folder()), Style: pluginapi.StyleMuted}), nil
}

func (t *tab) noteEditor(n note) pluginapi.Column {
	ns, f := t.notes(), form{t, "note " + n.file}
	restore := f.button("Restore previous", func() (string, error) { return ns.restore(n.file) })
	versions, _ := n.versions() // none can be restored if they cannot be listed
	restore.Disabled = len(versions) == 0
	buttons := pluginapi.Row{f.button("Delete", func() (string, error) { return ns.delete(n.file) }), restore, f.newButton()}

	text, err := n.read()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return pluginapi.Column{buttons[1:]}
	case err != nil:
		return pluginapi.Column{pluginapi.Label{Text: err.Error(), Style: pluginapi.StyleError}, buttons}
	case len(text) > longestEditable:
		return pluginapi.Column{pluginapi.Label{Text: "This note is too long to edit here. Open its file in an editor."}, buttons}
	}
	save := f.primary("Save", func() (string, error) { return ns.replace(n.file, f.value("text", text)) })
	body := f.entry("text", text, "", save)
	body.Multiline, body.Rows = true, 10
	return pluginapi.Column{body, append(pluginapi.Row{save}, buttons...)}
}
