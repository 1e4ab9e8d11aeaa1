package harness

import (
	"fmt"
	"slices"

	"tomo/app/view"
	"tomo/app/yamlfile"
	"tomo/pluginapi"
	"tomo/pluginapi/plugintest/wire"
)

// An openView keeps what the window would: the last tree, and what has been typed.
type openView struct {
	session *view.Session
	tree    view.Tree // under the recorder's lock
	typed   map[string]view.Node
}

// Look opens a view if need be, and lists its elements.
func (h *Host) Look(id string) ([]wire.Element, error) {
	v, err := h.open(id)
	if err != nil {
		return nil, err
	}
	tree := h.treeOf(v)
	return v.elements(tree.Root, view.Node{}), tree.Err
}

// Act does something to an element of a view.
func (h *Host) Act(id string, action wire.Action) error {
	v, err := h.open(id)
	if err != nil {
		return err
	}
	for n := range h.treeOf(v).Root.All() {
		if n.Key == action.Key && n.Kind == view.Entry {
			v.typed[n.Key] = view.Node{Value: action.Text, Revision: n.Revision}
		}
	}
	v.session.Act(view.Action(action))
	h.Settle()
	return h.treeOf(v).Err
}

func (h *Host) treeOf(v *openView) (tree view.Tree) {
	h.locked(func() { tree = v.tree })
	return tree
}

func (h *Host) open(id string) (*openView, error) {
	sources := slices.Concat(h.PanelsOf(h.subject(h.Plugins()).ID()), h.Panels(pluginapi.SurfaceSettingsPanel), h.Panels(pluginapi.SurfaceToolsTab), h.Panels(pluginapi.SurfaceChatUI))
	var ids []string
	for _, source := range sources {
		if ids = append(ids, source.ID); source.ID != id {
			continue
		}
		if v := h.views[id]; v != nil && v.session.Source == source {
			return v, nil
		}
		v := &openView{typed: map[string]view.Node{}}
		v.session = source.Open(func(tree view.Tree) { h.locked(func() { v.tree = tree }) })
		h.views[id] = v
		h.Settle()
		return v, nil
	}
	return nil, fmt.Errorf("there is no view %q; %s", id, yamlfile.Suggest(id, slices.Compact(slices.Sorted(slices.Values(ids)))))
}

func (v *openView) elements(n, field view.Node) (list []wire.Element) {
	switch n.Kind {
	case view.Field:
		field = n
		fallthrough
	case view.Row, view.Column, view.Form:
		for _, child := range n.Children {
			list = append(list, v.elements(child, field)...)
		}
		return list
	}
	if typed, ok := v.typed[n.Key]; ok && typed.Revision == n.Revision {
		n.Value = typed.Value
	}
	return []wire.Element{{
		Kind: string(n.Kind), Key: n.Key, ID: n.ID, Label: field.Text, Hint: field.Hint, Error: field.Error, Text: n.Text, Value: n.Value,
		Placeholder: n.Hint, Tooltip: n.Tooltip, Items: n.Items, Number: n.Number, On: n.On, Disabled: n.Disabled,
	}}
}
