//go:build cgo

package desktop

import (
	"cmp"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"tomo/app"
	"tomo/chat"
)

// A chatWindow shows a conversation, or a delegated task, beside the list of them. Looking
// at one changes nothing; writing in it makes it the current one.
type chatWindow struct {
	*desktop
	window     fyne.Window
	sidebar    *sidebar
	transcript *transcript
	composer   *composer
	chatFrame

	chosen int64 // the task to show; 0 is whichever conversation is current
	chatView
	live      []*liveReply
	aside     app.Line // what a command has said, or why something came to nothing
	asideTurn int      // how many turns had started then

	editing int    // the Seq of the message that the composer is to replace
	edited  int    // what editing was when the last line was sent
	draft   string // what the composer held before the edit

	next    *reading // waits for the one under way
	reading bool
	drawing bool // a draw is on its way
}

// A chatView is what the window shows, as it is read off the main thread.
type chatView struct {
	current  int64
	task     chat.Summary
	page     app.Page
	greeting string
	fault    error
}

// A destination is a place in a task, with the words of a search that has led there.
type destination struct {
	task  int64
	seq   int // 0 is the end
	words string
}

// A reading is a page that is wanted.
type reading struct {
	destination
	jump bool // the view goes there, and does not stay where it is
	list bool // the tasks may have changed
}

// openHistory opens the chat window.
func (d *desktop) openHistory() {
	const key = "chat"
	defer d.keepEscape(key)
	d.openWindow(key, fyne.NewSize(960, 680), func(w fyne.Window) page {
		c := &chatWindow{desktop: d, window: w}
		w.SetTitle(d.tr("Tomo chat"))
		c.sidebar, c.transcript = newSidebar(c), newTranscript(c)
		c.composer = d.newComposer(composerHost{window: w, rows: 8, resized: c.relayout, route: c.route, answered: c.answered, typedKey: c.composerKey})
		c.transcript.reel.OnNear, c.transcript.reel.OnSeek = c.readOn, c.seek
		c.frame()
		c.addKeys()
		w.SetOnDropped(c.dropped)
		d.chatting.window = c
		d.watching.Store(true)
		c.refresh()
		c.composer.setText(d.chatting.draft)
		c.composer.attachments.restore(d.chatting.files)
		d.do(c.composer.focus)
		return page{content: c.root, refresh: c.refresh, close: c.close}
	})
}

func (c *chatWindow) dropped(_ fyne.Position, files []fyne.URI) {
	for _, file := range files {
		c.composer.attach(file.Path())
	}
}

func (c *chatWindow) close() {
	c.stopEditing()
	c.composer.close()
	c.chatting.window, c.chatting.draft, c.chatting.files = nil, c.composer.entry.Text, c.composer.attachments.ready()
	c.watching.Store(false)
	// Fyne's cache of text never lets go of a closed window, and so of what that shows.
	c.chatView, c.live = chatView{}, nil
	c.transcript.reset()
}

// refresh reads afresh what is in view.
func (c *chatWindow) refresh() {
	c.read(reading{destination: destination{task: c.chosen, seq: c.transcript.place()}, list: true})
}

func (c *chatWindow) choose(to destination) {
	if c.chosen = to.task; to.task == c.current {
		c.chosen = 0
	}
	c.read(reading{destination: to, jump: true})
}

// readOn brings in the lines before the first, or after the last.
func (c *chatWindow) readOn(before bool) {
	seq := c.page.Last + 1
	if before {
		seq = c.page.First
	}
	if !c.reading {
		c.read(reading{destination: destination{task: c.task.ID, seq: seq}})
	}
}

// seek goes to a share of the way through the task.
func (c *chatWindow) seek(share float64) {
	seq := 1 + int(math.Floor(share*float64(c.page.Len)))
	if share >= 1 {
		seq = 0
	}
	c.choose(destination{task: c.task.ID, seq: seq})
}

// read does one reading at a time. Of those that come meanwhile, it keeps the last jump.
func (c *chatWindow) read(r reading) {
	if c.reading {
		if c.next != nil && c.next.jump && !r.jump {
			r.destination, r.jump = c.next.destination, true
		}
		r.list = r.list || c.next != nil && c.next.list
		c.next = &r
		return
	}
	c.reading, r.list = true, r.list || r.task != c.task.ID || r.task == 0
	view, steps := c.chatView, c.chatting.steps
	var tasks []chat.Summary
	inBackground(c.desktop, func() (_ chatView, err error) {
		before := view.task.ID
		if r.list {
			tasks, err = view.find(c.app, r.task)
		}
		if !r.jump && view.task.ID != before { // the place was one in another task
			r.seq = 0
		}
		if view.page = (app.Page{}); err == nil {
			view.page, err = c.app.Page(view.task, r.seq)
		}
		return view, err
	}, func(view chatView, err error) {
		if c.composer.closed {
			return
		}
		next := c.next
		c.reading, c.next, view.fault = false, nil, err
		c.arrive(r, view, steps == c.chatting.steps)
		if r.list {
			c.sidebar.show(tasks)
		}
		if next != nil && next.jump {
			c.read(*next)
		} else if next != nil {
			c.refresh()
		}
	})
}

// find turns to a task or, if that is 0 or gone, to the current conversation. It returns them all.
func (v *chatView) find(a *app.App, id int64) (all []chat.Summary, err error) {
	if v.current, err = a.ConversationID(); err != nil {
		return nil, err
	}
	v.greeting = a.Shown(a.Greeting())
	all, err = a.Tasks()
	for _, id := range []int64{id, v.current} {
		if i := slices.IndexFunc(all, func(s chat.Summary) bool {
			return s.ID == id && !s.Erased && (s.Character == a.Character().ID || !s.IsConversation())
		}); i >= 0 {
			v.task = all[i]
			return all, err
		}
	}
	return all, cmp.Or(err, chat.ErrNoTask)
}

// arrive shows what has been read. It is whole if the turn has taken no step meanwhile.
func (c *chatWindow) arrive(r reading, view chatView, whole bool) {
	other := view.task.ID != c.task.ID
	if c.chatView = view; r.task == c.chosen && (c.chosen == c.current || c.chosen != c.task.ID) {
		c.chosen = 0
	}
	if other {
		c.aside = app.Line{}
		c.stopEditing()
		c.transcript.reset()
	}
	if whole || other {
		c.live = nil
	}
	c.noteReply()
	c.draw()
	if r.jump && r.seq != 0 {
		c.transcript.goTo(r.seq, r.words)
	} else if r.jump {
		c.transcript.reel.Follow()
	}
	c.showTask()
}
