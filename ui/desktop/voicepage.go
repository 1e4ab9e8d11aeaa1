//go:build cgo

package desktop

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/app/settings"
	"tomo/app/view"
	"tomo/pluginapi"
	"tomo/tts"
	"tomo/tts/audio"
	"tomo/ui/desktop/viewer"
)

func (d *desktop) voicePage(host viewer.Host, _ fyne.Window) page {
	speaking, listening := d.speakingTab(host), d.listeningTab(host)
	return page{
		content: container.NewAppTabs(container.NewTabItem(d.tr("Speaking"), speaking.content), container.NewTabItem(d.tr("Listening"), listening.content)),
		refresh: func() { speaking.refresh(); listening.refresh() },
		close:   func() { speaking.close(); listening.close() },
	}
}

// openListening shows where to set up the microphone.
func (d *desktop) openListening() {
	d.openSettings(pageVoice)
	if tabs, ok := d.settings.sections[pageVoice].built.content.(*container.AppTabs); ok {
		tabs.SelectIndex(1)
	}
}

func (d *desktop) speakingTab(host viewer.Host) page {
	b := &binding[settings.Voice]{desktop: d, get: func() settings.Voice { return d.app.Settings().Voice }, change: d.app.ChangeVoice}
	enabled := b.check(d.tr("Speak replies aloud"), func(v *settings.Voice) *bool { return &v.Enabled })
	enabled.OnChanged = d.switchSpeech
	own := paragraph("", widget.LowImportance)
	models := d.voiceModels()
	voices := container.NewVBox(boundSelect(b, d.voiceOptions, func(v *settings.Voice) *string { return &v.Name }), own, models.content)
	b.shows = append(b.shows, func(chosen settings.Voice) {
		setText(own, d.tr("%s has a voice of their own, %s. The one above stands in if that fails.", d.app.Character().Name, d.app.VoiceName()))
		setVisible(own, d.app.VoiceName() != chosen.Name)
		models.refresh()
		voices.Refresh()
	})
	mute := b.check(d.tr("Mute"), func(v *settings.Voice) *bool { return &v.Muted })
	test, outcome := d.voiceTest()
	form := widget.NewForm(
		widget.NewFormItem(d.tr("Speech"), container.NewBorder(nil, nil, enabled, test)),
		widget.NewFormItem(d.tr("Voice"), voices),
		widget.NewFormItem(d.tr("Volume"), container.NewBorder(nil, nil, nil, mute, boundSlider(b, 0, 100, 100, func(v *settings.Voice) *int { return &v.Volume }))),
		widget.NewFormItem(d.tr("Speed"), boundSlider(b, settings.MinSpeed, settings.MaxSpeed, 1, func(v *settings.Voice) *float64 { return &v.Speed })),
		widget.NewFormItem(d.tr("Play through"), deviceSelect(b, audio.Output, func(v *settings.Voice) *string { return &v.Device })),
	)
	return d.overPanels(host, container.NewVBox(form, outcome), b.refresh, func() []*view.Source {
		return d.panelsOf(pluginapi.SurfaceVoice, d.app.VoiceName(), b.get().Name)
	})
}

func (d *desktop) voiceOptions() (options []option[string]) {
	for _, v := range d.app.Voices() {
		options = append(options, option[string]{v.Name, d.app.Translate(cmp.Or(v.Title, v.Name))})
	}
	return options
}

// voiceTest returns a button that tries the voice, and the place where it says why it could not.
func (d *desktop) voiceTest() (*widget.Button, fyne.CanvasObject) {
	outcome := container.NewVBox()
	button := widget.NewButtonWithIcon(d.tr("Test"), theme.MediaPlayIcon(), func() {
		outcome.RemoveAll()
		inBackground(d, func() (struct{}, error) { return struct{}{}, d.app.TestVoice(d.life, "") }, func(_ struct{}, err error) {
			if err != nil && !errors.Is(err, context.Canceled) {
				outcome.Objects = []fyne.CanvasObject{paragraph(sentence(err.Error()), widget.DangerImportance)}
			}
			outcome.Refresh()
		})
	})
	return button, outcome
}

func (d *desktop) listeningTab(host viewer.Host) page {
	b := &binding[settings.Listening]{desktop: d, get: func() settings.Listening { return d.app.Settings().Listening }, change: d.app.ChangeListening}
	after := func(seconds ...float64) (options []option[float64]) {
		for _, n := range seconds {
			options = append(options, option[float64]{n, d.tr("After %v seconds", n)})
		}
		return options
	}
	pauses := append(after(0.8, 1.5, 3), option[float64]{0, d.tr("Never")})
	languages := []option[string]{{"", d.tr("Any")}}
	for _, l := range tts.Languages() {
		languages = append(languages, option[string]{l.Code, l.Own})
	}
	form := widget.NewForm(
		widget.NewFormItem(d.tr("Transcribe with"), boundSelect(b, d.recognizerOptions, func(l *settings.Listening) *string { return &l.Recognizer })),
		widget.NewFormItem(d.tr("Microphone"), deviceSelect(b, audio.Input, func(l *settings.Listening) *string { return &l.Device })),
		widget.NewFormItem(d.tr("You speak"), boundSelect(b, fixed(languages...), func(l *settings.Listening) *string { return &l.Language })),
		widget.NewFormItem(d.tr("Stop at a pause"), boundSelect(b, fixed(pauses...), func(l *settings.Listening) *float64 { return &l.Pause })),
		widget.NewFormItem(d.tr("Stop in any case"), boundSelect(b, fixed(after(30, 60, 120, settings.MaxLongest)...), func(l *settings.Listening) *float64 { return &l.Longest })),
	)
	about := paragraph(d.tr("Choose what turns your speech into text. Then press the microphone button or Ctrl+M, and speak: the words appear in the input for you to send. The microphone is on only while its button is red."), widget.MediumImportance)
	return d.overPanels(host, container.NewVBox(about, form), b.refresh, func() []*view.Source {
		return d.panelsOf(pluginapi.SurfaceRecognizer, b.get().Recognizer)
	})
}

func (d *desktop) recognizerOptions() []option[string] {
	options := []option[string]{{"", d.tr("Nothing yet")}}
	for _, r := range d.app.Recognizers() {
		options = append(options, option[string]{r.Name, d.app.Translate(cmp.Or(r.Title, r.Name))})
	}
	return options
}

// deviceSelect looks for devices at each refresh, as they come and go.
func deviceSelect[S any](b *binding[S], direction audio.Direction, at func(*S) *string) *widget.Select {
	var known []string
	b.shows = append(b.shows, func(S) {
		// With no sound system there is nothing to list, and using it says why.
		inBackground(b.desktop, func() ([]string, error) { return b.app.Devices(direction) }, func(names []string, _ error) {
			if !slices.Equal(names, known) {
				known = names
				b.refresh()
			}
		})
	})
	return boundSelect(b, func() []option[string] {
		options := []option[string]{{"", b.tr("The system's")}}
		for _, name := range known {
			options = append(options, option[string]{name, name})
		}
		return options
	}, at)
}

// panelsOf returns the settings of the plugins that provide some voices or recognizers.
func (d *desktop) panelsOf(kind pluginapi.Surface, names ...string) (panels []*view.Source) {
	for i, name := range names {
		names[i] = d.app.PluginOf(kind, name)
	}
	for _, plugin := range slices.Compact(names) {
		panels = append(panels, d.app.PanelsOf(plugin)...)
	}
	return panels
}

// overPanels is a page of Tomo's own controls, with plugins' panels under them.
func (d *desktop) overPanels(host viewer.Host, own fyne.CanvasObject, refresh func(), sources func() []*view.Source) page {
	panels := titledColumn(host, sources, func(s *view.Source) string {
		// Each plugin's own title is "Settings", and two plugins may be here.
		for _, p := range d.app.Plugins() {
			if p.ID() == s.Plugin {
				return d.app.Translate(p.Name())
			}
		}
		return s.Title()
	})
	refresh()
	return page{container.NewVScroll(container.NewPadded(container.NewVBox(own, panels.content))), func() { refresh(); panels.refresh() }, panels.close}
}

func (d *desktop) switchSpeech(on bool) { d.attempt(func() error { return d.app.SwitchSpeech(on) }) }

// speechItem is the menu's switch for the voice.
func (d *desktop) speechItem() *fyne.MenuItem {
	audible := func() bool { return d.app.Settings().Voice.Audible() }
	return &fyne.MenuItem{Label: d.tr("Speak replies"), Checked: audible(), Action: func() { d.switchSpeech(!audible()) }}
}

// speechCard offers speech to a user who has not chosen yet. It is nil unless that is due.
func (d *desktop) speechCard() *card {
	if !d.app.SpeechOffered() {
		return nil
	}
	return &card{
		key:     "speech",
		rank:    rankOffer,
		title:   d.tr("Would you like to hear %s?", d.app.Character().Name),
		lines:   []string{d.tr("Replies can be spoken aloud. You can change this in the right-click menu.")},
		choices: []choice{{d.tr("No, thanks"), func() { d.switchSpeech(false) }}, {d.tr("Speak aloud"), func() { d.switchSpeech(true) }}},
	}
}
