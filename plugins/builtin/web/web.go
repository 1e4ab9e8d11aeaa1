// Package web lets agents search the web, read pages, and open links and folders
// for the user. Of Tomo it may import only pluginapi and the built-ins' internals.
package web

import (
	"context"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/typed"
)

const settingsPlace = "the Web plugin's settings (Settings > Plugins > Web, or plugin-config/web.yaml)"

// A host is what the plugin needs of Tomo.
type host interface {
	Config() pluginapi.Values
	SaveConfig(pluginapi.Values) error
	Secret(name string) (string, error)
	Store() pluginapi.Store
	Messages(ctx context.Context, task int64) ([]pluginapi.Said, error)
	Log(message string, keysAndValues ...any)
}

type plugin struct {
	host    host
	network network
	launch  func(target) error
	recent  recentPages
}

// Init registers web_fetch, web_search and open.
func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	p := &plugin{host: ctx, network: systemNetwork(), launch: launch}
	reg.Tool(pluginapi.Tool{
		Name:        "web_fetch",
		Description: "Read a web page as Markdown.",
		Group:       "web",
		Risk:        pluginapi.RiskLow,
		Effect:      pluginapi.EffectRead,
		Handler:     p.fetch,
		Review:      typed.Review(p.reviewFetch),
	})
	reg.Tool(pluginapi.Tool{
		Name:        "web_search",
		Description: "Search the web for titles, URLs and snippets.",
		Group:       "web",
		Risk:        pluginapi.RiskLow,
		Effect:      pluginapi.EffectRead,
		Handler:     p.search,
		Review:      typed.Review(p.reviewSearch),
	})
	reg.Tool(pluginapi.Tool{
		Name:        "open",
		Description: "Open a URL in the user's browser, or a workspace folder in their file manager.",
		Group:       "web",
		Risk:        pluginapi.RiskMedium,
		Deferred:    true,
		Handler:     p.open,
		Review:      typed.Review(reviewOpen),
	})
	return nil
}
