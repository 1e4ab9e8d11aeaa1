//go:build cgo

package desktop

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/app"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/ui/desktop/flow"
)

const mostHits = 200

// A sidebar lists the chat window's conversations, or what a search finds in them.
type sidebar struct {
	*desktop
	window *chatWindow
	object *fyne.Container
	search *searchEntry
	list   *widget.List
	note   *widget.Label // stands in for an empty list

	conversations []chat.Summary
	items         []sidebarItem
	marked        int // -1 for none
	marking       bool
	searching     bool
}

type sidebarItem struct {
	destination
	title, detail string
}

func newSidebar(w *chatWindow) *sidebar {
	s := &sidebar{desktop: w.desktop, window: w, note: paragraph("", widget.LowImportance)}
	s.search = &searchEntry{sidebar: s}
	s.search.PlaceHolder, s.search.OnChanged = s.tr("Search"), func(string) { s.fill() }
	s.search.ExtendBaseWidget(s.search)
	s.list = newTwoLineList(func() int { return len(s.items) }, func(i int) (string, string) { return s.items[i].title, s.items[i].detail })
	s.list.HideSeparators = true
	s.list.OnSelected = func(i widget.ListItemID) {
		if s.marked = i; !s.marking {
			w.choose(s.items[i].destination)
			s.do(w.composer.focus) // after the list has taken it for the click
		}
	}
	fresh := w.hinted(newIconButton(theme.ContentAddIcon(), w.startAfresh), s.tr("New conversation"))
	top := container.NewBorder(nil, nil, nil, fresh, s.search)
	inside := container.New(layout.NewBorderLayout(top, nil, nil, nil), top, s.list, s.note)
	s.object = container.NewStack(flow.NewBox(flow.Style{Fill: colorPanel, Stroke: theme.ColorNameSeparator, Radius: 11}),
		container.New(layout.NewCustomPaddedLayout(6, 6, 6, 6), inside))
	return s
}

// show takes all the tasks that there are.
func (s *sidebar) show(tasks []chat.Summary) {
	s.conversations = s.app.ConversationsAmong(tasks)
	s.fill()
}

func (s *sidebar) words() string { return strings.TrimSpace(s.search.Text) }

func (s *sidebar) fill() {
	if s.words() != "" {
		s.find()
		return
	}
	var items []sidebarItem
	for _, c := range s.conversations {
		item := sidebarItem{destination{task: c.ID}, cmp.Or(c.Title, s.tr("New conversation")), shortTime(c.Updated)}
		if c.ID == s.window.current {
			item.detail += " · " + s.tr("Current")
		}
		items = append(items, item)
	}
	s.set(items, destination{task: s.window.task.ID}, "")
}

// find runs one search at a time, and at its end another if the words have changed.
func (s *sidebar) find() {
	if s.searching {
		return
	}
	s.searching = true
	words := s.words()
	inBackground(s.desktop, func() ([]pluginapi.Said, error) {
		return s.app.Search(chat.Query{Words: words, Character: s.app.Character().ID, Limit: mostHits})
	}, func(found []pluginapi.Said, err error) {
		if s.searching = false; words != s.words() {
			s.fill()
			return
		}
		var items []sidebarItem
		for _, said := range found {
			items = append(items, sidebarItem{destination{said.Task, said.Seq, words}, app.ExcerptFrom(said.Text, words, 6), shortTime(said.Time)})
		}
		var marked destination
		if s.marked >= 0 && s.marked < len(s.items) {
			marked = s.items[s.marked].destination
		}
		if err != nil {
			s.set(nil, marked, sentence(err.Error()))
		} else {
			s.set(items, marked, s.tr("No message has those words."))
		}
	})
}

func (s *sidebar) set(items []sidebarItem, marked destination, ifEmpty string) {
	if len(items) > 0 {
		ifEmpty = ""
	}
	if s.note.Text != ifEmpty {
		s.note.SetText(ifEmpty)
	}
	if !slices.Equal(items, s.items) {
		s.items = items
		s.list.Refresh()
	}
	s.mark(slices.IndexFunc(items, func(item sidebarItem) bool { return item.destination == marked }))
}

func (s *sidebar) mark(i int) {
	if s.marked, s.marking = i, true; i < 0 {
		s.list.UnselectAll()
	} else {
		s.list.Select(i)
	}
	s.marking = false
}

// step opens the next item, or the one before.
func (s *sidebar) step(by int) {
	if i := s.marked + by; i >= 0 && i < len(s.items) {
		s.mark(i)
		s.window.choose(s.items[i].destination)
	}
}

func (s *sidebar) focus() {
	if s.object.Hidden {
		s.window.toggleSidebar()
	}
	s.window.window.Canvas().Focus(s.search)
	s.search.Entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// A searchEntry steps through the list with the arrows and Enter.
type searchEntry struct {
	widget.Entry
	sidebar *sidebar
}

func (e *searchEntry) TypedKey(key *fyne.KeyEvent) {
	switch s := e.sidebar; {
	case key.Name == fyne.KeyDown || isEnter(key.Name):
		s.step(1)
	case key.Name == fyne.KeyUp:
		s.step(-1)
	case key.Name == fyne.KeyEscape:
		e.SetText("")
		s.window.composer.focus()
	case !scrollByKey(s.window.transcript.reel, key.Name):
		e.Entry.TypedKey(key)
	}
}

func (e *searchEntry) TypedShortcut(s fyne.Shortcut) {
	e.Entry.TypedShortcut(s)
	passShortcut(e.sidebar.window.window, s)
}
