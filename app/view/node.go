// Package view turns a plugin's views into plain trees that a front end can draw,
// and carries the user's actions back. Plugin code runs only in its lane, so a
// front end never waits for it.
package view

import (
	"image"
	"iter"
)

// A Kind is a type of element.
type Kind string

// The kinds are named after pluginapi's types.
const (
	Row      Kind = "row"
	Column   Kind = "column"
	Form     Kind = "form"
	Field    Kind = "field"
	Label    Kind = "label"
	Markdown Kind = "markdown"
	Button   Kind = "button"
	Toggle   Kind = "toggle"
	Entry    Kind = "entry"
	Secret   Kind = "secret"
	Select   Kind = "select"
	Slider   Kind = "slider"
	Progress Kind = "progress"
	Image    Kind = "image"
	List     Kind = "list"
)

// A Node is an element, checked and without its callbacks. Each kind uses the
// fields that its pluginapi type has.
type Node struct {
	Kind Kind
	// Key is unique in the tree, and the same for the same element in the next.
	Key      string
	ID       string
	Children []Node

	Text     string // a control's label, or the text to show
	Value    string
	Hint     string // or an entry's placeholder
	Error    string
	Style    string
	Tooltip  string
	Items    []string
	Disabled bool
	// On is a toggle's state; or that a button is primary, an entry has several
	// lines, or a secret is stored.
	On bool

	Number, Min, Max, Step float64

	Picture       image.Image
	Width, Height int // an image's size, or a list's rows as Height

	// Revision changes when an entry should show Value in place of what is typed.
	Revision int
}

// All yields the node and all that it holds.
func (n Node) All() iter.Seq[Node] { return func(yield func(Node) bool) { n.walk(yield) } }

func (n Node) walk(yield func(Node) bool) bool {
	more := yield(n)
	for i := 0; more && i < len(n.Children); i++ {
		more = n.Children[i].walk(yield)
	}
	return more
}

// A Tree is a view as it was last built.
type Tree struct {
	Root Node
	// Seen is the number of the last action that had been handled.
	Seen int
	// Err is a fault of the plugin's. Root is then the last view that it did build.
	Err error
}

// An Action is something that the user did to a control.
type Action struct {
	Key    string
	Text   string // an entry's, a secret's or a select's; or the item picked from a list
	Number float64
	On     bool // a toggle's state, or that an entry was submitted
}
