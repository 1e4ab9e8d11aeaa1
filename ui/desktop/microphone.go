//go:build cgo

package desktop

import (
	"context"
	"errors"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"tomo/app"
)

// microphoneSVG is a capsule in a cradle, on a stand.
const microphoneSVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">` +
	`<path d="M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0z"/>` +
	`<path d="M5 11h2a5 5 0 0 0 10 0h2a7 7 0 0 1-6 6.9V21h-2v-3.1A7 7 0 0 1 5 11z"/></svg>`

// A microphone is the input bar's push-to-talk button. While the real one is open, it
// is a red disc that swells with the user's voice.
type microphone struct {
	*desktop
	button fyne.CanvasObject
	// changed, which may be nil, is called when hint has another answer.
	changed func()

	insert  func(text string)
	picture fyne.Resource
	face    *iconButton
	disc    *canvas.Circle
	swell   *swellLayout

	finish context.CancelFunc // nil unless it is recording
	drop   context.CancelFunc // nil unless it is recording or transcribing
}

// newMicrophone returns one that gives insert the user's words, on the main thread.
func (d *desktop) newMicrophone(insert func(text string)) *microphone {
	m := &microphone{desktop: d, insert: insert, picture: fyne.NewStaticResource("microphone.svg", []byte(microphoneSVG)), disc: &canvas.Circle{Hidden: true}, swell: &swellLayout{}}
	m.face = newIconButton(theme.NewThemedResource(m.picture), m.toggle)
	m.button = container.New(m.swell, m.disc, m.face)
	return m
}

// active reports whether it is recording or transcribing.
func (m *microphone) active() bool { return m.drop != nil }

// hint says which of them, for the input's placeholder. Otherwise it is empty.
func (m *microphone) hint() string {
	switch {
	case m.finish != nil:
		return m.tr("Listening…")
	case m.active():
		return m.tr("Transcribing…")
	}
	return ""
}

// toggle starts listening, or ends it and keeps what was said.
func (m *microphone) toggle() {
	switch {
	case m.finish != nil:
		m.finish()
	case m.active():
	case m.app.Settings().Listening.Recognizer == "":
		m.openListening()
	default:
		m.listen()
	}
}

// cancel ends listening and drops what was said. It reports whether there was any.
func (m *microphone) cancel() bool {
	if m.active() {
		m.drop()
	}
	return m.active()
}

func (m *microphone) listen() {
	ctx, drop := context.WithCancel(m.life)
	finished, finish := context.WithCancel(context.Background())
	m.show(finish, drop)
	shown := 0.0
	listener := app.Listener{Finish: finished.Done(), Closed: func() { m.do(func() { m.show(nil, drop) }) }, Level: func(level float64) {
		const steps = 4 // each is a repaint
		if level = math.Round(level*steps) / steps; level != shown {
			shown = level
			m.do(func() { m.swellTo(level) })
		}
	}}
	inBackground(m.desktop, func() (string, error) { return m.app.Listen(ctx, listener) }, func(words string, err error) {
		defer finish()
		defer drop()
		switch m.show(nil, nil); {
		case ctx.Err() != nil:
		case errors.Is(err, app.ErrNothingHeard):
			m.ShowBubble(m.tr("I didn't hear anything."), false)
		case err != nil:
			m.Warn(err)
		default:
			m.insert(words)
		}
	})
}

func (m *microphone) show(finish, drop context.CancelFunc) {
	m.finish, m.drop = finish, drop
	icon := fyne.Resource(theme.NewThemedResource(m.picture))
	if finish != nil {
		icon = theme.NewColoredResource(m.picture, theme.ColorNameForegroundOnError)
	} else if drop != nil {
		icon = theme.MoreHorizontalIcon()
	}
	m.face.icon.SetResource(icon)
	m.face.glow.Hide() // it would cover the disc
	m.disc.FillColor = theme.Color(theme.ColorNameError)
	setVisible(m.disc, finish != nil)
	m.swellTo(0)
	call(m.changed)
}

func (m *microphone) swellTo(level float64) {
	m.swell.level = float32(level)
	m.button.Refresh()
}

// swellLayout centres a disc behind a button, as large as the level makes it.
type swellLayout struct{ level float32 }

func (*swellLayout) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[1].MinSize() }

func (l *swellLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	across := min(size.Width, size.Height) * (0.8 + 0.2*l.level)
	objects[0].Resize(fyne.NewSquareSize(across))
	objects[0].Move(fyne.NewPos((size.Width-across)/2, (size.Height-across)/2))
	objects[1].Resize(size)
}
