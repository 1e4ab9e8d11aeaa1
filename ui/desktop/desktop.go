//go:build cgo

// Package desktop is the window front end. With its sub-packages it is the only
// code that uses Fyne. No plugin code runs on its thread.
package desktop

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	"tomo/app"
	"tomo/assets"
	"tomo/chat"
	"tomo/renderer"
	"tomo/ui/desktop/float"
	"tomo/ui/desktop/toast"
)

// How long after some work the memory that it took goes back to the system. Left alone,
// Go keeps twice what is in use for as long as the program rests.
const (
	afterStart = 2 * time.Second
	afterUse   = 20 * time.Second
)

// Check says why no window can be opened, if none can.
func Check() error { return float.Check() }

// A desktop is the app.Screen. Its fields, and all that they hold, belong to the
// main thread.
type desktop struct {
	mainThread
	app     *app.App
	fyne    fyne.App
	life    context.Context
	quit    context.CancelFunc
	pet     *pet
	windows map[string]openWindow // the ordinary windows that are open, by title

	chatting   chatting
	settings   *settingsWindow // the last that was opened
	roster     roster
	tidy       *time.Timer // any goroutine may reset it
	restarting bool        // once it has quit
	language   string      // that the windows are in
	changing   atomic.Bool // a refresh is on its way to the main thread
	watching   atomic.Bool // a window shows each step of a turn
}

// Run shows the character until the user quits or ctx ends. It must be called on
// the main goroutine.
func Run(ctx context.Context, opts app.Options) (err error) {
	d := &desktop{windows: map[string]openWindow{}, tidy: time.AfterFunc(afterUse, debug.FreeOSMemory)}
	d.life, d.quit = context.WithCancel(ctx)
	defer d.quit()
	if d.app, err = app.Open(opts, d); err != nil {
		return err
	}
	d.fyne, d.language = newFyneApp(opts.Program), d.app.Language()
	go func() {
		d.app.Start()
		d.do(func() { d.pet.talk.greet() })
		_ = d.app.Resume(d.life) // the bubble shows how it goes, and Retry says why it cannot
		d.tidy.Reset(afterStart)
	}()
	if d.pet, err = newPet(d); err != nil {
		return errors.Join(err, d.app.Close())
	}

	closed := make(chan error, 1)
	go func() {
		<-d.life.Done()
		d.do(d.pet.window.Hide)
		closed <- d.app.Close()
		d.do(func() {
			d.end()
			d.pet.window.Release()
			d.fyne.Quit()
		})
	}()
	d.run(d.fyne)
	d.quit()
	if err = <-closed; err == nil && d.restarting {
		return relaunch()
	}
	return err
}

func newFyneApp(p app.Program) fyne.App {
	fyneapp.SetMetadata(fyne.AppMetadata{
		ID: p.ID, Name: "Tomo", Version: p.Version,
		Icon:       fyne.NewStaticResource("icon.png", assets.Icon()),
		Migrations: map[string]bool{"fyneDo": true},
	})
	app := stillApp{fyneapp.NewWithID(p.ID)}
	// Tomo keeps nothing in Fyne's preferences, whose save at exit races with their watcher.
	if life, ok := app.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		life.SetOnStoppedHookExecuted(nil)
	}
	fyne.SetCurrentApp(app)
	return app
}

// A stillApp has Fyne's animations off. The blinking caret alone would repaint
// the window all day, at three times the idle cost.
type stillApp struct{ fyne.App }

type stillSettings struct{ fyne.Settings }

func (a stillApp) Settings() fyne.Settings { return stillSettings{a.App.Settings()} }
func (stillSettings) ShowAnimations() bool { return false }

// inBackground runs work off the main thread, and then done on it.
func inBackground[T any](d *desktop, work func() (T, error), done func(T, error)) {
	go func() {
		result, err := work()
		d.do(func() { done(result, err) })
	}()
}

// attempt runs work off the main thread, and shows its error on a card.
func (d *desktop) attempt(work func() error) {
	go func() {
		if err := work(); err != nil && !errors.Is(err, context.Canceled) {
			d.Warn(err)
		}
	}()
}

// tr words a text in the interface's language, as app.Translate does.
func (d *desktop) tr(text string, args ...any) string { return d.app.Translate(text, args...) }

// notify does not wait, since the system's service may be hung.
func (d *desktop) notify(text string) {
	go d.fyne.SendNotification(fyne.NewNotification(toast.Literal(runtime.GOOS, d.app.Character().Name, text)))
}

func (d *desktop) Show(u chat.Update) {
	d.do(func() {
		d.chatting.follow(u)
		d.pet.talk.show(u)
	})
	if _, ended := u.(chat.TurnEnded); ended {
		d.tidy.Reset(afterUse)
	}
	if _, streamed := u.(chat.Streamed); !streamed && d.watching.Load() {
		d.Changed()
	}
}

func (d *desktop) Present(p renderer.Picture) { d.do(func() { d.pet.present(p.Image) }) }
func (d *desktop) Warn(err error)             { d.do(func() { d.pet.cards.add(d.warningCard(err)) }) }

func (d *desktop) ShowBubble(text string, urgent bool) {
	d.do(func() { d.pet.talk.aside(text, urgent) })
}

func (d *desktop) SetInput(text string) { d.do(func() { d.pet.input.offer(text) }) }
func (d *desktop) Raise()               { d.do(func() { d.pet.show() }) }

func (d *desktop) ConversationChanged() {
	d.do(func() { d.pet.talk.restart() })
	d.Changed()
}

func (d *desktop) Changed() {
	if d.changing.Swap(true) {
		return
	}
	d.do(func() {
		d.changing.Store(false)
		d.dress(d.pet.clearing)
		if language := d.app.Language(); language != d.language {
			d.language = language
			d.pet.cards.offer(rankConsent)
			d.pet.cards.offer(rankOffer)
			d.reopenWindows()
		}
		d.roster.refresh(d)
		d.offerCards()
		d.pet.fit()
		d.pet.input.showWidgets()
		for _, w := range d.windows {
			call(w.page.refresh)
		}
	})
}
