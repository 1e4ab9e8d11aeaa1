package plugintest

import (
	"cmp"
	"slices"
	"strings"

	"tomo/pluginapi/plugintest/wire"
)

// An Element is a part of a view, as the user would find it now.
type Element = wire.Element

// A View is one of the plugin's panels, open on the screen.
//
// Its methods find an element by a name: its ID, its text, its placeholder or the
// label of its form field. They fail the test if there is none, or if the plugin
// panics.
type View struct {
	host *Host
	id   string
}

// View opens the tools tab, settings panel or chat widget with that ID. The panel
// of the manifest's config fields is "config". Like the window's, a view changes
// only when the host has cause to build it again.
func (h *Host) View(id string) *View {
	h.t.Helper()
	v := &View{h, id}
	v.Elements()
	return v
}

// Elements lists all but the rows, columns and forms, in reading order.
func (v *View) Elements() []Element {
	v.host.t.Helper()
	return v.host.must(wire.Request{Op: wire.Look, Name: v.id}).Elements
}

// Text returns all that can be read in the view, a line to an element.
func (v *View) Text() string {
	v.host.t.Helper()
	var lines []string
	for _, e := range v.Elements() {
		words := []string{e.Label, e.Text, e.Value, e.Error}
		if e.Kind == "list" {
			words = append(words, e.Items...)
		}
		lines = append(lines, strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " "))
	}
	return strings.Join(lines, "\n")
}

// Find returns the first element with that name.
func (v *View) Find(name string) Element {
	v.host.t.Helper()
	return v.find(name)
}

func (v *View) find(name string, kinds ...string) Element {
	v.host.t.Helper()
	for _, e := range v.Elements() {
		if slices.Contains([]string{e.ID, e.Text, e.Placeholder, e.Label}, name) && (kinds == nil || slices.Contains(kinds, e.Kind)) {
			return e
		}
	}
	v.host.t.Fatalf("the view %q has no %s named %q; it shows:\n%s", v.id, cmp.Or(strings.Join(kinds, " or "), "element"), name, v.Text())
	return Element{}
}

// Click presses a button, or flips a toggle.
func (v *View) Click(name string) {
	v.host.t.Helper()
	e := v.find(name, "button", "toggle")
	v.act(e, wire.Action{On: !e.On})
}

// Type replaces the text of an entry, or saves a secret.
func (v *View) Type(name, text string) {
	v.host.t.Helper()
	v.act(v.find(name, "entry", "secret"), wire.Action{Text: text})
}

// Submit presses Enter in an entry.
func (v *View) Submit(name string) {
	v.host.t.Helper()
	e := v.find(name, "entry")
	v.act(e, wire.Action{Text: e.Value, On: true})
}

// Choose picks an option of a select, or an item of a list.
func (v *View) Choose(name, item string) {
	v.host.t.Helper()
	e := v.find(name, "select", "list")
	index := slices.Index(e.Items, item)
	if index < 0 {
		v.host.t.Fatalf("%q does not offer %q", name, item)
	}
	v.act(e, wire.Action{Text: item, Number: float64(index)})
}

// Slide moves a slider.
func (v *View) Slide(name string, value float64) {
	v.host.t.Helper()
	v.act(v.find(name, "slider"), wire.Action{Number: value})
}

func (v *View) act(e Element, action wire.Action) {
	v.host.t.Helper()
	if e.Disabled {
		v.host.t.Fatalf("the %s %q is disabled", e.Kind, cmp.Or(e.Text, e.Label, e.ID))
	}
	action.Key = e.Key
	v.host.must(wire.Request{Op: wire.Act, Name: v.id, Action: action})
}
