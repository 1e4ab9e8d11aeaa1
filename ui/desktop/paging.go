//go:build cgo

package desktop

import (
	"time"
	"unicode/utf8"

	"fyne.io/fyne/v2"
)

// mostPages is how many earlier replies the bubble can turn back to.
const mostPages = 50

// keep makes a reply the latest of the earlier ones.
func (t *talk) keep(reply string) {
	if reply != "" {
		t.earlier = append(t.earlier[max(0, len(t.earlier)-mostPages+1):], reply)
	}
}

// turnPage goes back by so many replies, or forward if that is negative.
func (t *talk) turnPage(by int) {
	if !t.pet.bubble.tucked {
		t.back = min(max(t.back+by, 0), len(t.earlier))
	}
	t.paint()
	t.pet.bubble.rewind()
}

// reveal brings back a bubble that has hidden itself.
func (t *talk) reveal() { t.paint() }

// paint shows the page that the user is at.
func (t *talk) paint() {
	b := t.pet.bubble
	setVisible(b.back, t.back < len(t.earlier))
	if setVisible(b.forward, t.back > 0); t.back > 0 {
		b.say(t.earlier[len(t.earlier)-t.back], "")
	} else {
		b.say(t.reply.String(), t.remark)
	}
	t.linger()
}

// linger has the bubble hide once it could have been read, and has then been left alone
// for as long as the settings say.
func (t *talk) linger() {
	b, seconds := t.pet.bubble, t.pet.app.Settings().Appearance.BubbleSeconds
	t.hideAt = time.Now().Add(timeToRead(b.reply.Source()+b.remark.Source()) + time.Duration(seconds*float64(time.Second)))
	if seconds > 0 && !t.waiting {
		t.awaitHiding()
	}
}

// awaitHiding looks often enough to notice when hideAt has come nearer.
func (t *talk) awaitHiding() {
	const longest = 5 * time.Second
	t.waiting = true
	t.pet.later(min(max(time.Until(t.hideAt), time.Second), longest), func() {
		t.waiting = false
		switch p := t.pet; {
		case p.app.Settings().Appearance.BubbleSeconds == 0, p.hidden: // nobody has read it yet
		case time.Now().Before(t.hideAt), p.input.busy, p.app.Speaking(), t.pointedAt():
			t.awaitHiding()
		case p.bubble.retry == nil && !t.urgent:
			t.back = 0
			p.bubble.tuck()
		}
	})
}

func (t *talk) pointedAt() bool {
	p, bubble := t.pet, t.pet.bubble.panel
	at := fyne.CurrentApp().Driver().AbsolutePositionForObject(bubble)
	return p.window.Pointer().Sub(p.window.Bounds().Min).In(p.inPixels(at, bubble.Size()))
}

// timeToRead allows 15 letters a second. A Chinese character is three bytes, and takes
// about as long as two letters.
func timeToRead(text string) time.Duration {
	return time.Duration(len(text)+utf8.RuneCountInString(text)) * time.Second / 30
}
