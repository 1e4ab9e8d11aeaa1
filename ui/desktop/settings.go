//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/ui/desktop/viewer"
)

// The pages of the settings window, in order.
const (
	pageCharacter = iota
	pageAppearance
	pageModel
	pageVoice
	pagePrivacy
	pageMemory
	pageTools
	pageAgent
	pagePlugins
	pageLog
)

const sidebarWidth = 160

// A section is an entry of the sidebar.
type section struct {
	title string
	icon  fyne.Resource
	build func(viewer.Host, fyne.Window) page
	built page // once it has been shown, so that no plugin builds a view before
}

func (d *desktop) sections() []section {
	return []section{
		pageCharacter:  {title: d.tr("Character"), icon: theme.AccountIcon(), build: d.characterPage},
		pageAppearance: {title: d.tr("Appearance"), icon: theme.ColorPaletteIcon(), build: d.appearancePage},
		pageModel:      {title: d.tr("Model"), icon: theme.ComputerIcon(), build: d.modelPage},
		pageVoice:      {title: d.tr("Voice"), icon: theme.VolumeUpIcon(), build: d.voicePage},
		pagePrivacy:    {title: d.tr("Privacy"), icon: theme.VisibilityIcon(), build: d.privacyPage},
		pageMemory:     {title: d.tr("Memory"), icon: theme.StorageIcon(), build: d.memoryPage},
		pageTools:      {title: d.tr("Tools"), icon: theme.SettingsIcon(), build: d.toolsPage},
		pageAgent:      {title: d.tr("Agent"), icon: theme.ConfirmIcon(), build: d.agentPage},
		pagePlugins:    {title: d.tr("Plugins"), icon: theme.GridIcon(), build: d.pluginsPage},
		pageLog:        {title: d.tr("Log"), icon: theme.ListIcon(), build: d.logPage},
	}
}

// A settingsWindow is the sidebar beside the page that is chosen in it.
type settingsWindow struct {
	*desktop
	window   fyne.Window
	host     viewer.Host
	sections []section
	sidebar  *widget.List
	body     *fyne.Container
	shown    int
}

func (d *desktop) openSettings(shown int) {
	d.openWindow("settings", fyne.NewSize(760+sidebarWidth, 620), func(w fyne.Window) page {
		if old := d.settings; old != nil && old.window == w { // the language has changed
			shown = old.shown
		}
		w.SetTitle(d.tr("Tomo settings"))
		d.settings = &settingsWindow{desktop: d, window: w, sections: d.sections(), body: container.NewStack()}
		defer func() { d.settings.sidebar.Select(shown) }()
		return d.settings.build()
	})
	d.settings.sidebar.Select(shown)
}

func (s *settingsWindow) build() page {
	s.host = s.viewHost(viewer.NewTips(s.do), func() {})
	s.sidebar = widget.NewList(func() int { return len(s.sections) }, func() fyne.CanvasObject {
		return container.NewPadded(container.NewHBox(widget.NewIcon(nil), widget.NewLabel("")))
	}, func(i widget.ListItemID, o fyne.CanvasObject) {
		row := o.(*fyne.Container).Objects[0].(*fyne.Container).Objects
		row[0].(*widget.Icon).SetResource(s.sections[i].icon)
		row[1].(*widget.Label).SetText(s.sections[i].title)
	})
	s.sidebar.HideSeparators, s.sidebar.OnSelected = true, s.show
	s.window.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) {
		for _, item := range dropped {
			if s.shown == pagePlugins {
				s.install(s.window, item.Path())
			} else {
				s.importCharacter(s.window, item.Path())
			}
		}
	})
	left := container.NewBorder(nil, nil, nil, widget.NewSeparator(), s.sidebar)
	return page{
		content: container.NewStack(container.New(besideLayout{sidebarWidth}, left, s.body), s.host.Tips.Layer),
		refresh: func() { call(s.sections[s.shown].built.refresh) },
		close: func() {
			for _, section := range s.sections {
				call(section.built.close)
			}
		},
	}
}

func (s *settingsWindow) show(i int) {
	section := &s.sections[i]
	if s.shown = i; section.built.content == nil {
		section.built = section.build(s.host, s.window)
	} else {
		call(section.built.refresh)
	}
	s.body.Objects = []fyne.CanvasObject{section.built.content}
	s.body.Refresh()
}

// besideLayout gives the first of two objects a fixed width, and the second the rest.
type besideLayout struct{ width float32 }

func (l besideLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return objects[1].MinSize().AddWidthHeight(l.width, 0)
}

func (l besideLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Resize(fyne.NewSize(l.width-theme.Padding(), size.Height))
	objects[1].Move(fyne.NewPos(l.width, 0))
	objects[1].Resize(size.SubtractWidthHeight(l.width, 0))
}
