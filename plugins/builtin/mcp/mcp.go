// Package mcp offers the tools of Model Context Protocol servers: the user's, and
// those that plugins contribute.
//
// A roster holds a server for each config. A server outlives its links, each of which
// is one run of a program or one session over HTTP. Of Tomo the package imports only
// pluginapi and the built-ins' internals.
package mcp

import (
	"time"

	"tomo/pluginapi"
)

// Init is the plugin's entry.
func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	register(reg, ctx, patience{
		start:     2 * time.Minute, // npx and uvx download the server first
		firstWait: 15 * time.Second,
		brief:     2 * time.Second,
		retry:     time.Minute,
		fresh:     5 * time.Minute,
	})
	return nil
}

// patience is how long the plugin waits for things.
type patience struct {
	start     time.Duration // for a server to start and list its tools
	firstWait time.Duration // of a turn, for a server whose tools are not known
	brief     time.Duration // for what a healthy server does at once
	retry     time.Duration // after a first failure; it doubles with each further one
	fresh     time.Duration // before a running server is asked for its tools again
}

func register(reg *pluginapi.Registry, ctx pluginapi.PluginContext, p patience) {
	r := newRoster(ctx, p)
	ctx.OnShutdown(r.close)
	reg.SessionPack(pluginapi.SessionPack{Name: "mcp", Open: r.open})
	reg.Command(command{r}.declare())
	reg.SettingsPanel(pluginapi.Panel{ID: "servers", Title: "Servers", Build: (&panel{roster: r}).build})
}
