package memory

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func flatten(view pluginapi.View) (views []pluginapi.View) {
	var children []pluginapi.View
	switch v := view.(type) {
	case pluginapi.Row:
		children = v
	case pluginapi.Column:
		children = v
	case pluginapi.Form:
		for _, field := range v {
			children = append(children, field.View)
		}
	default:
		return []pluginapi.View{view}
	}
	for _, child := range children {
		views = append(views, flatten(child)...)
	}
	return views
}

func (w *world) page() string { return fmt.Sprint(flatten(w.panel.Build())) }

// use works the control with that id or text, or picks the line that holds it.
func (w *world) use(name string, typed ...string) {
	w.Helper()
	for _, view := range flatten(w.panel.Build()) {
		switch v := view.(type) {
		case pluginapi.Button:
			if v.Text == name {
				v.OnClick()
				return
			}
		case pluginapi.Toggle:
			if strings.HasPrefix(v.Text, name) {
				v.OnChange(!v.On)
				return
			}
		case pluginapi.Entry:
			if v.ID == name {
				v.OnChange(typed[0])
				return
			}
		case pluginapi.List:
			if i := slices.Index(v.Items, name); i >= 0 {
				v.OnSelect(i)
				return
			}
		}
	}
	w.Fatalf("there is no %q in %s", name, w.page())
}

func TestPageAddsEditsRestoresAndDeletes(t *testing.T) {
	w := newWorld(t)
	w.use("topic", "drink")
	w.use("Add")
	expect.Contains(w.TB, w.page(), "The text is empty")
	w.use("text", "Tea.")
	w.use("Add")
	w.use("drink: Tea.")
	expect.Contains(w.TB, w.page(), "From you, 4 January 2027, 09:00.")
	w.use("text", "Coffee.")
	w.use("In the profile")
	w.use("Save")
	expect.Contains(w.TB, w.page(), "(profile) drink: Coffee.")

	w.use("Show the archive")
	w.use("drink: Tea.")
	expect.Contains(w.TB, w.page(), "Replaced by you")
	w.use("Restore")
	w.use("Show the archive")
	w.use("drink: Tea.")
	w.use("Delete…")
	w.holds(liveFile, "drink: Tea.")
	w.use("Delete for good")
	w.holds(liveFile)
	w.holds(archiveFile)
}

func TestPageSearchesAndFollowsTheCharacter(t *testing.T) {
	w := newWorld(t)
	w.write(life)
	w.use("search", "Moc")
	expect.Contains(w.TB, w.page(), "Mochi", "1 of 11")
	w.use("cat: The user has a cat called Mochi.")
	expect.Contains(w.TB, w.page(), "From an editor.")
	w.character = "blob"
	expect.Lacks(w.TB, w.page(), "Moc")
}

func TestPageDoesNotOverwriteAnEditInTheFile(t *testing.T) {
	w := newWorld(t)
	w.write("- drink: Tea.\n")
	w.use("drink: Tea.")
	w.use("text", "Coffee.")
	w.write("- drink: Gin.\n")
	w.use("Save")
	expect.Contains(w.TB, w.page(), "may have been changed", "Coffee.")
	w.holds(liveFile, "drink: Gin.")
}

func TestCommandDoesWhatThePageDoes(t *testing.T) {
	w := newWorld(t)
	expect.Contains(w.TB, w.run(""), "Nothing is remembered")
	w.run("add home town: Oslo")
	w.run("add Likes walks")
	w.run("pin home town")
	id := fact{topic: "home town", text: "Oslo"}.id()
	expect.Contains(w.TB, w.run("list oslo"), "1 of 2", "["+id+"] (profile) home town: Oslo")
	w.equal(fmt.Sprint(w.command.Complete("forget h")), "[forget home town]")
	w.run("edit " + id + " Bergen")
	w.run("edit home town: Tromsø")
	w.holds(liveFile, "home town: Tromsø", "Likes walks")
	expect.Contains(w.TB, w.run("archive"), "Oslo", "Bergen")
	expect.Contains(w.TB, w.run("restore home town"), "error: 2 memories")
	w.run("delete " + id)
	w.holds(archiveFile, "home town: Bergen")
	expect.Contains(w.TB, w.run("frobnicate"), "error: write /memory list")
}
