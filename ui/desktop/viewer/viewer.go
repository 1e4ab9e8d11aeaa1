// Package viewer draws a plugin's view with Fyne. It keeps each widget from one
// tree to the next, and so the focus and the caret too. All of it runs on the main
// thread.
package viewer

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tomo/app/view"
)

// promptly is how long a click waits for the plugin's answer, which is then painted in the
// click's own frame and not in the next.
const promptly = 3 * time.Millisecond

// A Host is the window that viewers are in.
type Host struct {
	// Do runs a function on the main thread, later.
	Do   func(func())
	Tips *Tips
	// Resized hears that a view may need another height.
	Resized func()
	// Touched hears that the user has done something.
	Touched func()
	// Resting says that the window is always open, so that the bold font, which takes
	// over 10 MiB, is not worth loading for a button.
	Resting bool
	// Translate words a text of Tomo's own.
	Translate func(text string, args ...any) string
}

// A Viewer is one open view.
type Viewer struct {
	// Object is what to put in the window.
	Object *fyne.Container

	host     Host
	session  *view.Session
	fault    *widget.Label
	elements map[string]*element
	seen     int
	closed   bool
	latest   chan view.Tree // holds the one that is on its way to the main thread
}

// An element is a node's widget.
type element struct {
	object fyne.CanvasObject
	update func(view.Node) // makes the widget show a node
	node   view.Node       // the one that it shows
	// acted is the number of the user's last action on it. Until the plugin has
	// seen that, the widget knows better than the tree does.
	acted int
	stale bool // the user may have moved it from what node says
}

// Open starts to show a view.
func Open(source *view.Source, host Host) *Viewer {
	v := &Viewer{host: host, latest: make(chan view.Tree, 1), fault: &widget.Label{Wrapping: fyne.TextWrapWord, Importance: widget.DangerImportance}}
	v.Object = newGroup(view.Column)
	v.session = source.Open(func(tree view.Tree) {
		v.take(func(view.Tree) {}) // it is out of date
		v.latest <- tree
		host.Do(func() { v.take(v.apply) })
	})
	return v
}

// take hands over the latest tree, if one has come.
func (v *Viewer) take(use func(view.Tree)) {
	select {
	case tree := <-v.latest:
		use(tree)
	default:
	}
}

// Source is the view that is shown.
func (v *Viewer) Source() *view.Source { return v.session.Source }

// Close lets the plugin stop building the view.
func (v *Viewer) Close() {
	v.closed = true
	v.session.Close()
}

func (v *Viewer) apply(tree view.Tree) {
	if v.closed {
		return
	}
	v.seen = tree.Seen
	kept := map[string]*element{}
	objects := []fyne.CanvasObject{v.reconcile(tree.Root, kept)}
	v.elements = kept
	if tree.Root.Kind == view.Column && len(tree.Root.Children) == 0 {
		objects = nil
	}
	if tree.Err != nil {
		v.fault.SetText(tree.Err.Error())
		objects = append(objects, v.fault)
	}
	v.Object.Hidden = len(objects) == 0
	arrange(v.Object, view.Node{Children: []view.Node{tree.Root, {Kind: view.Label}}}, objects)
	v.host.Resized()
}

// reconcile returns the object that shows n, making one only if there was none.
func (v *Viewer) reconcile(n view.Node, kept map[string]*element) fyne.CanvasObject {
	e := v.elements[n.Key]
	if e == nil || (e.node.Tooltip == "") != (n.Tooltip == "") {
		e = v.create(n)
	}
	kept[n.Key] = e
	if e.acted <= v.seen && (e.stale || !sameLooks(e.node, n)) {
		e.update(n)
		e.node, e.stale = n, false
	}
	var children []fyne.CanvasObject
	for _, child := range n.Children {
		children = append(children, v.reconcile(child, kept))
	}
	if holder, ok := e.object.(*fyne.Container); ok && n.Tooltip == "" {
		arrange(holder, n, children)
	}
	return e.object
}

func (v *Viewer) act(e *element, a view.Action) {
	a.Key = e.node.Key
	e.acted, e.stale = v.session.Act(a), true
	if v.host.Touched(); e.node.Kind == view.Button {
		select {
		case tree := <-v.latest:
			v.apply(tree)
		case <-time.After(promptly):
		}
	}
}

// A Set is the viewers of a list of views that changes.
type Set struct {
	Host    Host
	Viewers []*Viewer
}

// Show opens and closes viewers to match sources, and reports whether it had to.
func (s *Set) Show(sources []*view.Source) (changed bool) {
	if slices.EqualFunc(s.Viewers, sources, func(v *Viewer, source *view.Source) bool { return v.Source() == source }) {
		return false
	}
	open := map[*view.Source]*Viewer{}
	for _, v := range s.Viewers {
		open[v.Source()] = v
	}
	s.Viewers = nil
	for _, source := range sources {
		v := open[source]
		if delete(open, source); v == nil {
			v = Open(source, s.Host)
		}
		s.Viewers = append(s.Viewers, v)
	}
	for _, v := range open {
		v.Close()
	}
	return true
}
