package view

import (
	"cmp"
	"image"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tomo/app/lane"
	"tomo/pluginapi"
)

// frame is the least time between two builds that the user did not cause.
const frame = time.Second / 60

// Secrets holds what is entered in a plugin's secret fields.
type Secrets interface {
	Has(name string) bool
	Set(name, value string) error
}

// A Hub is one plugin's open views.
type Hub struct {
	lane      *lane.Lane
	files     fs.FS
	secrets   Secrets
	translate func(string) string

	mu       sync.Mutex
	sessions map[*Session]struct{}
}

// NewHub returns the hub of the plugin with that lane and folder.
func NewHub(l *lane.Lane, files fs.FS, secrets Secrets, translate func(string) string) *Hub {
	return &Hub{lane: l, files: files, secrets: secrets, translate: translate, sessions: map[*Session]struct{}{}}
}

// Redraw builds every open view again, soon.
func (h *Hub) Redraw() { h.redraw(nil) }

func (h *Hub) redraw(except *Session) {
	for _, s := range h.open() {
		if s != except {
			s.redraw()
		}
	}
}

// Busy reports that a build has been asked for and has not begun.
func (h *Hub) Busy() bool {
	return slices.ContainsFunc(h.open(), func(s *Session) bool { return s.due.Load() })
}

func (h *Hub) open() []*Session {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Keys(h.sessions))
}

// A Source is a panel that can be opened. Sources are compared by address.
type Source struct {
	Plugin, ID string
	Page       pluginapi.Page

	title string
	hub   *Hub
	build func() pluginapi.View
}

// Source makes a plugin's panel ready to open.
func (h *Hub) Source(plugin string, p pluginapi.Panel) *Source {
	return &Source{Plugin: plugin, ID: p.ID, Page: p.Page, title: cmp.Or(p.Title, p.ID), hub: h, build: p.Build}
}

// Title is in the interface's language.
func (src *Source) Title() string { return src.hub.translate(src.title) }

// A Session is a panel that is on the screen.
type Session struct {
	*Source
	show  func(Tree)
	sent  atomic.Int64 // actions so far
	due   atomic.Bool  // a build is on its way
	built atomic.Pointer[time.Time]
	ended atomic.Bool

	// Only the lane touches the rest, and it runs what is posted in order.
	actions  map[string]func(Action)
	pictures map[string]image.Image
	entries  map[string]entryState
	handling Action
	fault    error // of the last action
	seen     int

	mu   sync.Mutex // orders the calls to show, one of which a deadline may make
	last Node
}

// Open builds the panel, and hands show each version of it until Close.
func (src *Source) Open(show func(Tree)) *Session {
	s := &Session{Source: src, show: show, entries: map[string]entryState{}, last: Node{Kind: Column}}
	s.built.Store(new(time.Time))
	s.hub.mu.Lock()
	s.hub.sessions[s] = struct{}{}
	s.hub.mu.Unlock()
	s.redraw()
	return s
}

// Close stops the builds. Actions that are on their way still take effect.
func (s *Session) Close() {
	s.ended.Store(true)
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	delete(s.hub.sessions, s)
}

// Act passes on what the user did, and returns the action's number.
func (s *Session) Act(a Action) int {
	number := int(s.sent.Add(1))
	s.run("a callback of the view "+s.ID, func() {
		defer s.hub.redraw(s)
		s.seen, s.handling, s.fault = number, a, nil
		if act := s.actions[a.Key]; act != nil {
			act(a)
		}
	})
	return number
}

func (s *Session) redraw() {
	if s.due.Swap(true) {
		return
	}
	time.AfterFunc(time.Until(s.built.Load().Add(frame)), func() {
		s.run("building the view "+s.ID, func() {
			s.due.Store(false)
			s.built.Store(new(time.Now()))
		})
	})
}

// run has the lane do first and then a build, and shows the outcome.
func (s *Session) run(what string, first func()) {
	var tree Tree
	s.hub.lane.Then(what, func() {
		s.handling = Action{}
		first()
		tree = s.rebuild()
	}, func(err error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		shown := Tree{Seen: int(s.sent.Load()), Err: err}
		if err == nil {
			shown = tree
		}
		if shown.Root.Kind == "" {
			shown.Root = s.last
		}
		if s.last = shown.Root; !s.ended.Load() {
			s.show(shown)
		}
	})
}

func (s *Session) rebuild() Tree {
	b := build{session: s, actions: map[string]func(Action){}, pictures: map[string]image.Image{}, uses: map[string]int{}}
	root, err := b.node(s.build(), "", 0)
	if err != nil {
		return Tree{Seen: s.seen, Err: err}
	}
	s.actions, s.pictures = b.actions, b.pictures
	return Tree{Root: root, Seen: s.seen, Err: s.fault}
}

type entryState struct {
	value    string
	revision int
}

// revise says which version of an entry's Value this is. An echo of the user's own
// typing is not a new one, or a plugin that tidies text would fight the user.
func (s *Session) revise(key, value string) int {
	e := s.entries[key]
	own := s.handling.Key == key
	if own && s.handling.On || !own && value != e.value {
		e.revision++
	}
	e.value = value
	s.entries[key] = e
	return e.revision
}
