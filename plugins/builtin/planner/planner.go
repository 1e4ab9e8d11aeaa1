// Package planner keeps the user's reminders, todos and notes. Of Tomo it may import
// only pluginapi and the built-ins' internals.
package planner

import (
	"slices"
	"time"

	"tomo/pluginapi"
)

// A host is what the plugin needs of Tomo.
type host interface {
	BaseDir() string
	DataDir() string
	Store() pluginapi.Store
	Now() time.Time
	After(d time.Duration, f func()) (stop func())
	Notify(text string)
	Speak(text string, interrupt bool)
	Redraw()
	Translate(text string, args ...any) string
	HasWindow() bool
	OneShot() bool
	Log(message string, keysAndValues ...any)
}

// A planner has no state of its own but its alarm's, since other processes share the data.
type planner struct {
	host  host
	alarm alarm
	bell  bell
}

// Init registers the tools, the commands and the tab, and sets the alarm once Tomo has started.
func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	p := newPlanner(ctx)
	p.register(reg)
	ctx.Events().On(pluginapi.EventAppStarted, func(pluginapi.Event) { p.start() })
	// A terminal that started with no reminders is not listening for the bell.
	ctx.Events().On(pluginapi.EventChatMessageReceived, func(pluginapi.Event) {
		if !p.bell.listening() {
			p.alarm.set()
		}
	})
	ctx.OnShutdown(p.bell.close)
	return nil
}

func newPlanner(h host) *planner {
	p := &planner{host: h}
	p.alarm.planner, p.alarm.born = p, h.Now()
	p.bell.host, p.bell.heard = h, p.refresh
	return p
}

func (p *planner) register(reg *pluginapi.Registry) {
	for _, t := range slices.Concat(p.reminders().tools(), p.todos().tools(), p.notes().tools()) {
		t.Group, t.Risk, t.Deferred = "planner", pluginapi.RiskLow, t.Name != "add_reminder"
		reg.Tool(t)
	}
	reg.Command(p.reminders().command())
	reg.Command(p.todos().command())
	reg.Command(p.notes().command())
	reg.ToolsTab(pluginapi.Panel{ID: "planner", Title: "Planner", Order: 10, Build: (&tab{planner: p}).build})
}

func (p *planner) start() {
	if p.host.HasWindow() {
		p.bell.listen()
	}
	p.alarm.set()
}

// now is the wall clock's time, in the zone that the user is in at this moment.
func (p *planner) now() time.Time { return p.host.Now() }

// update changes the data in one transaction, and tells every process.
func (p *planner) update(change func(tx pluginapi.Store) error) error {
	if err := p.host.Store().Update(change); err != nil {
		return err
	}
	p.bell.ring()
	p.refresh()
	return nil
}

func (p *planner) refresh() {
	p.alarm.set()
	p.host.Redraw()
}
