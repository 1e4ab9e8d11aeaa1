//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// microphoneSVG is a capsule in a cradle, on a stand.
const microphoneSVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">` +
	`<path d="M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0z"/>` +
	`<path d="M5 11h2a5 5 0 0 0 10 0h2a7 7 0 0 1-6 6.9V21h-2v-3.1A7 7 0 0 1 5 11z"/></svg>`

// A microphone is the input bar's push-to-talk button.
type microphone struct {
	*desktop
	button fyne.CanvasObject
	insert func(text string)
}

// newMicrophone returns one that gives insert the user's words, on the main thread.
func (d *desktop) newMicrophone(insert func(text string)) *microphone {
	m := &microphone{desktop: d, insert: insert}
	m.button = newIconButton(theme.NewThemedResource(fyne.NewStaticResource("microphone.svg", []byte(microphoneSVG))), m.toggle)
	return m
}

// toggle starts listening, or ends it.
func (m *microphone) toggle() { m.openSettings(pageVoice) }
