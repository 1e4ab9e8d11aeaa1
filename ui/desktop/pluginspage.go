//go:build cgo

package desktop

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/app/install"
	"tomo/app/loader"
	"tomo/app/view"
	"tomo/chat"
	"tomo/ui/desktop/viewer"
)

// shownLogLines is how much of a plugin's log the page shows.
const shownLogLines = 30

// A pluginsPage lists the plugins beside all that is known of the chosen one.
type pluginsPage struct {
	*desktop
	plugins []loader.Plugin
	chosen  loader.Plugin

	list                     *widget.List
	title, about, fault, log *widget.Label
	facts                    *fyne.Container
	enabled                  *widget.Check
	allow, remove            *widget.Button
	window                   fyne.Window
	terms                    *widget.Label
	priority                 *widget.Entry
	details                  *fyne.Container
	folder                   *fyne.Container
	panels                   page
}

func (d *desktop) pluginsPage(host viewer.Host, w fyne.Window) page {
	p := &pluginsPage{
		desktop: d,
		window:  w,
		remove:  widget.NewButton(d.tr("Remove"), nil),
		title:   paragraph("", widget.MediumImportance),
		about:   paragraph("", widget.MediumImportance),
		fault:   paragraph("", widget.DangerImportance),
		terms:   paragraph("", widget.MediumImportance),
		log:     paragraph("", widget.LowImportance),
		facts:   container.New(layout.NewFormLayout()),
		folder:  container.NewStack(),

		enabled:  widget.NewCheck(d.tr("Enabled"), nil),
		allow:    &widget.Button{Text: d.tr("Allow"), Importance: widget.HighImportance},
		priority: widget.NewEntry(),
	}
	p.panels = d.panelColumn(host, func() []*view.Source {
		if p.chosen.State != loader.Running {
			return nil
		}
		return d.app.PanelsOf(p.chosen.ID())
	})
	p.priority.Validator = func(text string) error {
		_, err := parsePriority(text)
		return err
	}
	p.title.TextStyle.Bold, p.fault.Selectable, p.log.Selectable, p.log.SizeName = true, true, true, theme.SizeNameCaptionText
	p.list = newTwoLineList(func() int { return len(p.plugins) }, func(i int) (string, string) {
		plugin := p.plugins[i]
		return p.wording(plugin, plugin.Name()), p.state(plugin) + " · " + p.origin(plugin)
	})
	p.list.OnSelected = func(i widget.ListItemID) { p.show(p.plugins[i]) }

	// A plugin that has a session pack learns from that what its panel lists.
	go func() { _, _ = d.app.Tools(d.life) }()

	// The log and the counts change with no word from the app.
	var tick func()
	tick = func() {
		if p.list != nil {
			p.refresh()
			d.later(time.Second, tick)
		}
	}
	content := p.layOut()
	tick()
	return page{content, p.refresh, func() {
		p.panels.close()
		p.list = nil
	}}
}

func (p *pluginsPage) layOut() fyne.CanvasObject {
	act := func(change func(loader.Plugin) error) {
		chosen := p.chosen
		p.attempt(func() error { return change(chosen) })
	}
	p.enabled.OnChanged = func(on bool) { act(func(chosen loader.Plugin) error { return p.app.EnablePlugin(chosen, on) }) }
	p.remove.OnTapped = func() { act(p.app.RemovePlugin) }
	p.allow.OnTapped = func() { act(p.app.AllowPlugin) }
	p.priority.OnChanged = func(text string) {
		if n, err := parsePriority(text); err == nil && n != p.chosen.Priority {
			act(func(chosen loader.Plugin) error { return p.app.SetPluginPriority(chosen, n) })
		}
	}
	controls := container.NewHBox(p.enabled, widget.NewLabel(p.tr("Priority")), container.NewGridWrap(fyne.NewSize(96, p.priority.MinSize().Height), p.priority),
		layout.NewSpacer(), p.folder, p.remove, p.allow)
	p.details = container.NewVBox(p.title, p.about, controls, p.terms, p.fault, p.panels.content, widget.NewSeparator(), p.facts, p.log)
	add := widget.NewButton(p.tr("Install…"), func() { p.askToInstall(p.window) })
	left := container.NewBorder(nil, container.NewVBox(p.folderButton(p.tr("Open the plugins folder"), p.app.Home().Plugins()), add), nil, widget.NewSeparator(), p.list)
	return container.New(besideLayout{190}, left, container.NewVScroll(container.NewPadded(p.details)))
}

// wording translates a manifest's text, if the plugin came with Tomo.
func (p *pluginsPage) wording(plugin loader.Plugin, text string) string {
	if plugin.Dir == "" {
		return p.tr(text)
	}
	return text
}

func (p *pluginsPage) state(plugin loader.Plugin) string {
	return map[loader.State]string{
		loader.Ready: p.tr("enabled"), loader.Running: p.tr("running"), loader.Disabled: p.tr("disabled"),
		loader.NeedsConsent: p.tr("needs consent"), loader.Failed: p.tr("failed"), loader.Skipped: p.tr("skipped"),
	}[plugin.State]
}

func (p *pluginsPage) origin(plugin loader.Plugin) string {
	return cmp.Or(map[loader.Origin]string{loader.Builtin: p.tr("built in"), loader.Example: p.tr("example")}[plugin.Origin], p.tr("yours"))
}

func parsePriority(text string) (int, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
	if err != nil {
		return 0, errors.New("a priority is a whole number")
	}
	return int(n), nil
}

func (p *pluginsPage) refresh() {
	if p.list == nil {
		return
	}
	before := p.plugins
	// The user's own come first, and all go by name, so that a row stays put when its plugin
	// is switched or reordered.
	rank := map[loader.Origin]int{loader.Builtin: 1, loader.Example: 2}
	p.plugins = slices.SortedStableFunc(slices.Values(p.app.Plugins()), func(a, b loader.Plugin) int {
		return cmp.Or(rank[a.Origin]-rank[b.Origin], cmp.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name())))
	})
	if !slices.EqualFunc(before, p.plugins, func(a, b loader.Plugin) bool { return a.Name() == b.Name() && a.State == b.State }) {
		p.list.Refresh()
	}
	if len(p.plugins) > 0 {
		i := max(0, slices.IndexFunc(p.plugins, func(other loader.Plugin) bool { return other.Key == p.chosen.Key }))
		if len(before) != len(p.plugins) {
			p.list.Select(i)
			p.list.ScrollToTop()
		}
		p.show(p.plugins[i])
	}
}

func (p *pluginsPage) show(plugin loader.Plugin) {
	another := plugin.Key != p.chosen.Key
	p.chosen = plugin
	if another {
		setVisible(p.remove, install.Installed(plugin.Dir))
		p.priority.SetText(strconv.Itoa(plugin.Priority))
		if p.folder.RemoveAll(); plugin.Dir != "" {
			p.folder.Add(p.folderButton(p.tr("Open folder"), plugin.Dir))
		}
	}
	setText(p.title, p.wording(plugin, plugin.Name())+" "+plugin.Manifest.Version)
	setText(p.about, p.wording(plugin, plugin.Manifest.Description))
	fault, terms := "", ""
	if plugin.Err != nil {
		fault = sentence(plugin.Err.Error())
	}
	if plugin.State == loader.NeedsConsent {
		terms = strings.Join(p.app.Terms(plugin), " ")
	}
	setText(p.fault, fault)
	setText(p.terms, terms)
	setVisible(p.allow, terms != "")
	if on := plugin.State != loader.Disabled; another || on != p.enabled.Checked {
		p.enabled.Checked = on
		if p.enabled.Enable(); plugin.Essential() {
			p.enabled.Disable()
		}
		p.enabled.Refresh()
	}
	p.panels.refresh()
	p.showFacts(plugin)
	if another { // text that wraps anew moves what is under it
		p.details.Refresh()
	}
}

func (p *pluginsPage) showFacts(plugin loader.Plugin) {
	var contributions, log []string
	for _, c := range plugin.Contributions {
		contributions = append(contributions, fmt.Sprintf("%s %s", c.Surface, c.Name))
	}
	for _, line := range plugin.Log[max(0, len(plugin.Log)-shownLogLines):] {
		log = append(log, line.Time.Format("15:04:05 ")+chat.Clip(line.Text, 300))
	}
	list := func(items []string) string { return cmp.Or(chat.Clip(strings.Join(items, ", "), 1000), p.tr("none")) }
	stats, reach := plugin.Stats, list(plugin.Reach)
	if plugin.Origin == loader.Builtin {
		reach = p.tr("that of Tomo, which it is part of")
	}
	for i, fact := range [][2]string{
		{p.tr("State"), p.state(plugin)},
		{p.tr("Folder"), plugin.Place()},
		{p.tr("Permissions"), list(plugin.Manifest.Permissions)},
		{p.tr("Reach"), reach},
		{p.tr("Adds"), list(contributions)},
		{p.tr("Time spent"), p.tr("%v in %d calls; %d events dropped", stats.Spent.Round(100*time.Microsecond), stats.Calls, stats.Dropped)},
	} {
		if len(p.facts.Objects) == 2*i {
			p.facts.Objects = append(p.facts.Objects, &widget.Label{Text: fact[0], Importance: widget.LowImportance}, paragraph("", widget.MediumImportance))
		}
		setText(p.facts.Objects[2*i+1].(*widget.Label), fact[1])
	}
	setText(p.log, strings.Join(log, "\n"))
}
