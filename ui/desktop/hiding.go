//go:build cgo

package desktop

import (
	"tomo/assets"
	"tomo/ui/desktop/tray"
)

func (p *pet) startTray() {
	p.tray = &tray.Tray{Title: "Tomo", Icon: assets.Icon(), Do: p.do, Changed: p.trayChanged, Tapped: p.toggle}
	p.tray.Start(p.life)
}

// trayChanged brings back a hidden character whose way back has gone.
func (p *pet) trayChanged() {
	if p.fitTray(); p.hidden && !p.tray.Present() {
		p.show()
	}
}

// fitTray puts the character in the tray, or else in the task bar.
func (p *pet) fitTray() {
	inTray := p.tray.Present()
	if inTray {
		p.tray.SetMenu(p.menu())
	}
	p.window.SetListed(!inTray || !p.window.Floating())
}

// hideItem is the menu's way to take the character off the screen, or to bring it back.
func (p *pet) hideItem() (label string, act func()) {
	if p.hidden {
		return p.tr("Show"), p.toggle
	}
	return p.tr("Hide"), p.toggle
}

func (p *pet) toggle() {
	if p.hidden {
		p.show()
	} else {
		p.window.Withdraw(p.tray.Present())
	}
}

// show brings the character back, onto a screen, and gives it the keyboard.
func (p *pet) show() {
	if p.life.Err() != nil {
		return
	}
	p.window.Raise()
	p.refit()
}

func (p *pet) setHidden(hidden bool) {
	p.hidden = hidden
	p.app.PetHidden(hidden)
	if hidden {
		p.input.microphone.cancel() // it is open only while that is shown
	} else {
		p.talk.reveal()
		p.input.focus()
		p.followPointer()
	}
	p.fitTray()
}
