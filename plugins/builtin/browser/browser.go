// Package browser lets the agent "web" use sites in the user's Chromium. Of Tomo it may
// import only pluginapi and the built-ins' internals.
package browser

import (
	"context"
	"slices"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/netguard"
	"tomo/plugins/builtin/internal/typed"
)

const settingsPlace = "the Browser plugin's settings (Settings > Plugins > Browser, or plugin-config/browser.yaml)"

// A host is what the plugin needs of Tomo.
type host interface {
	Config() pluginapi.Values
	DataDir() string
	Redraw()
	Translate(text string, args ...any) string
	ShowBubble(text string)
}

// patience is how long things may take.
type patience struct {
	start  time.Duration // the browser, to start
	answer time.Duration // a page, to answer one command
	load   time.Duration // a page, to load
	settle time.Duration // a loaded page's scripts, to fetch and draw
	minute time.Duration // the unit of idle_minutes
}

func newPlugin(h host, network netguard.Network) *plugin {
	return &plugin{host: h, network: network, turn: make(chan struct{}, 1), patience: patience{
		start: 30 * time.Second, answer: 10 * time.Second, load: 20 * time.Second, settle: 3 * time.Second, minute: time.Minute,
	}}
}

// Init registers the tools' pack, the panel and the command.
func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	p := newPlugin(ctx, netguard.System())
	reg.SessionPack(pluginapi.SessionPack{Name: "browser", Open: p.open})
	reg.SettingsPanel(pluginapi.Panel{ID: "browser", Title: "Browser", Build: p.panel})
	reg.Command(pluginapi.Command{
		Name:        "browser",
		Usage:       "[close | forget]",
		Description: "Show the agents' browser, close it, or erase its cookies and history",
		Run:         p.command,
		Complete:    func(string) []string { return []string{"close", "forget"} },
	})
	ctx.Events().On(pluginapi.EventConfigChanged, func(pluginapi.Event) { p.closeIfOutdated() })
	ctx.OnShutdown(p.shutdown)
	return nil
}

// open gives the tools only to an agent that names the plugin. The main one has every
// plugin without naming any, and delegates instead.
func (p *plugin) open(_ context.Context, session pluginapi.Session) (pluginapi.Pack, error) {
	if !slices.Contains(session.Agent.Plugins, "browser") {
		return pluginapi.Pack{Revision: "none"}, nil
	}
	tools := []pluginapi.Tool{{
		Name:        "browser_navigate",
		Description: "Go to a URL in your tab, and read the page.",
		Risk:        pluginapi.RiskMedium,
		Handler:     p.navigate,
		Review:      typed.Review(p.reviewNavigate),
	}, {
		Name:        "browser_read",
		Description: "Read the page as it is now, with its links and controls numbered.",
		Risk:        pluginapi.RiskLow,
		Effect:      pluginapi.EffectRead,
		Handler:     p.read,
	}, {
		Name:        "browser_click",
		Description: "Click a numbered link or control, and read the page.",
		Risk:        pluginapi.RiskMedium,
		Handler:     p.click,
		Review:      typed.Review(p.reviewClick),
	}, {
		Name:        "browser_type",
		Description: "Replace the text of a numbered field, or choose an option of a select.",
		Risk:        pluginapi.RiskMedium,
		Handler:     p.typeText,
		Review:      typed.Review(p.reviewType),
	}, {
		Name:        "browser_screenshot",
		Description: "See the part of the page that is in view.",
		Risk:        pluginapi.RiskLow,
		Effect:      pluginapi.EffectRead,
		Handler:     p.screenshot,
	}}
	for i := range tools {
		tools[i].Group, tools[i].Timeout = "browser", 3*time.Minute // the plugin's own limits come first, and say more
	}
	return pluginapi.Pack{Tools: tools, Revision: "all"}, nil
}
