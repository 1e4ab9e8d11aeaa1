//go:build cgo

package desktop

import (
	"time"

	"fyne.io/fyne/v2"

	"tomo/ui/desktop/wrapping"
)

const typingPause = 400 * time.Millisecond

// An autosave makes changes off the main thread, in the order that they were asked for.
type autosave struct {
	d       *desktop
	window  fyne.Window
	last    chan struct{} // closed when all so far are made
	waiting map[*fieldEntry]func() error
}

func (d *desktop) newAutosave(w fyne.Window) *autosave {
	return &autosave{d: d, window: w, waiting: map[*fieldEntry]func() error{}}
}

// now makes a change, after what has been typed.
func (s *autosave) now(change func() error) {
	s.flush()
	before, done := s.last, make(chan struct{})
	s.last = done
	go func() {
		defer close(done)
		if before != nil {
			<-before
		}
		if err := change(); err != nil {
			s.d.do(func() { s.d.complain(s.window, err) })
		}
	}()
}

// flush saves what has been typed, without waiting for a pause.
func (s *autosave) flush() {
	for e, change := range s.waiting {
		delete(s.waiting, e)
		s.now(change)
	}
}

// A fieldEntry leaves Tab to move the focus, even if it has several lines.
type fieldEntry struct{ wrapping.Entry }

func (*fieldEntry) AcceptsTab() bool { return false }

// put changes the text, and saves nothing.
func (e *fieldEntry) put(text string) {
	typed := e.OnChanged
	e.OnChanged = nil
	e.SetText(text)
	e.OnChanged = typed
}

// entry saves its text, if that is valid, once the typing pauses.
func (s *autosave) entry(text string, rows int, save func(string) error) *fieldEntry {
	e := &fieldEntry{}
	e.ExtendBaseWidget(e)
	if e.Text = text; rows > 1 {
		e.Extend(e)
		e.SetMinRowsVisible(rows)
	}
	e.OnChanged = func(text string) {
		if e.Validator != nil && e.Validator(text) != nil {
			return
		}
		s.waiting[e] = func() error { return save(text) }
		s.d.later(typingPause, func() {
			if e.Text == text {
				s.flush()
			}
		})
	}
	return e
}
