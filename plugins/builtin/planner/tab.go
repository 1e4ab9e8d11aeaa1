package planner

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"tomo/pluginapi"
)

// A tab shows one of three pages, each a list over a form. The form edits the chosen
// line, or with none chosen adds one.
type tab struct {
	*planner

	mu      sync.Mutex
	page    int
	id      int               // the chosen reminder or todo
	note    note              // the chosen note
	typed   map[string]string // by field, until it is saved
	outcome pluginapi.Label   // of the last action
}

func (t *tab) build() pluginapi.View {
	t.mu.Lock()
	defer t.mu.Unlock()
	var titles pluginapi.Row
	for i, title := range []string{"Reminders", "Todos", "Notes"} {
		titles = append(titles, pluginapi.Button{Text: title, Primary: i == t.page, OnClick: t.locked(func() {
			t.page = i
			t.choose(0, note{})
		})})
	}
	page, err := []func() (pluginapi.Column, error){t.reminderPage, t.todoPage, t.notePage}[t.page]()
	if err != nil {
		return pluginapi.Column{titles, errorLabel(err)}
	}
	return pluginapi.Column{titles, page, t.outcome}
}

func (t *tab) locked(f func()) func() {
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		f()
	}
}

func (t *tab) choose(id int, n note) { t.id, t.note, t.outcome = id, n, pluginapi.Label{} }

func errorLabel(err error) pluginapi.Label {
	first, size := utf8.DecodeRuneInString(err.Error())
	return pluginapi.Label{Text: string(unicode.ToUpper(first)) + err.Error()[size:], Style: pluginapi.StyleError}
}

// list shows lines, of which the chosen one, if it is not negative, is highlighted.
func (t *tab) list(id string, lines []string, chosen, rows int, choose func(int)) pluginapi.View {
	if len(lines) == 0 {
		return pluginapi.Label{Text: "There are none.", Style: pluginapi.StyleMuted}
	}
	list := pluginapi.List{ID: id, Items: lines, Rows: rows, OnSelect: func(i int) { t.locked(func() { choose(i) })() }}
	if chosen >= 0 {
		list.Selected = lines[chosen]
	}
	return list
}

// A form is the fields of one line, or of a new one. What is typed in it is kept while
// the user looks at another.
type form struct {
	*tab
	key string
}

// value returns what has been typed in a field, or else what is saved.
func (f form) value(field, saved string) string {
	if text, ok := f.typed[f.key+"/"+field]; ok {
		return text
	}
	return saved
}

// entry presses submit on Enter.
func (f form) entry(field, saved, placeholder string, submit pluginapi.Button) pluginapi.Entry {
	id := f.key + "/" + field
	keep := func(text string) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.typed == nil {
			f.typed = map[string]string{}
		}
		f.typed[id] = text
	}
	return pluginapi.Entry{ID: id, Value: f.value(field, saved), Placeholder: placeholder, OnChange: keep, OnSubmit: func(text string) {
		keep(text)
		submit.OnClick()
	}}
}

// button clears the form if its action works, and otherwise leaves it to be mended.
func (f form) button(text string, action func() (string, error)) pluginapi.Button {
	return pluginapi.Button{Text: text, OnClick: f.locked(func() {
		report, err := action()
		if err != nil {
			f.outcome = errorLabel(err)
			return
		}
		f.outcome = pluginapi.Label{Text: report}
		for id := range f.typed {
			if strings.HasPrefix(id, f.key+"/") {
				delete(f.typed, id)
			}
		}
	})}
}

func (f form) primary(text string, action func() (string, error)) pluginapi.Button {
	b := f.button(text, action)
	b.Primary = true
	return b
}

func (f form) newButton() pluginapi.Button {
	return pluginapi.Button{Text: "New", OnClick: f.locked(func() { f.choose(0, note{}) })}
}
