//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"tomo/app"
	"tomo/pluginapi"
	"tomo/ui/desktop/viewer"
)

// Past this height, plugins' widgets scroll.
const maxWidgets = 120

// An inputBar is the pet's composer, with the menu's button, under the plugins' widgets.
type inputBar struct {
	*composer
	panel   *panel
	widgets *fyne.Container
	views   viewer.Set
	offered string // what a plugin last put in the entry
}

func newInputBar(p *pet) *inputBar {
	b := &inputBar{widgets: container.NewVBox()}
	b.composer = p.newComposer(composerHost{
		window: p.window, rows: 5, resized: p.relayout,
		route: func() delivery {
			b.offered = ""
			return p.submitLine
		},
		answered: func(output string, err error) {
			if output != "" {
				p.talk.aside(output, false)
			} else {
				p.talk.ended(err, false)
			}
		},
	}, newIconButton(theme.MenuIcon(), func() { p.showMenu(b.panel.Position()) }))
	p.chatting.bar = b.composer
	b.panel = newPanel(container.NewVScroll(b.widgets), nil, b.object)
	b.views.Host = p.viewHost(p.tips, p.relayout)
	b.views.Host.Resting = true
	return b
}

func (b *inputBar) height() float32 {
	widgets := min(wrappedHeight(b.widgets, petWidth-2*panelPadding), maxWidgets)
	if widgets > 0 {
		widgets += theme.Padding()
	}
	return b.panel.heightAt(petWidth) + widgets
}

func (b *inputBar) showWidgets() {
	b.showPrompt() // the language may have changed
	if b.views.Show(b.app.Panels(pluginapi.SurfaceChatUI)) {
		b.widgets.Objects = nil
		for _, v := range b.views.Viewers {
			b.widgets.Objects = append(b.widgets.Objects, v.Object)
		}
		b.pet.relayout()
		b.widgets.Refresh()
	}
}

// offer puts a plugin's text in the entry.
func (b *inputBar) offer(text string) {
	b.setText(app.Offer(b.entry.Text, b.offered, text))
	b.offered = text
	b.focus()
}

func (b *inputBar) restingHeight() float32 { return b.entry.rowHeight() + 2*panelPadding }
