package app

import (
	"fmt"
	"strings"

	"tomo/app/interpreter"
	"tomo/app/loader"
	"tomo/pluginapi"
)

// A PluginError reports a plugin that has failed.
type PluginError struct{ Plugin loader.Plugin }

func (e PluginError) Error() string {
	p := e.Plugin
	if p.Manifest.Required {
		return fmt.Sprintf("the required plugin %s failed, and the plugins after it are not started: %v", p.ID(), p.Err)
	}
	return fmt.Sprintf("plugin %s failed: %v", p.ID(), p.Err)
}

// Plugins lists the plugins as they stand in this process. It is empty until
// Start has loaded them.
func (a *App) Plugins() []loader.Plugin { return a.loader.Plugins() }

// ScanPlugins reads the plugin folders without running any code.
func (a *App) ScanPlugins() []loader.Plugin { return a.loader.Scan() }

// ReloadPlugins picks up what has changed in the plugin folders.
func (a *App) ReloadPlugins() {
	if a.hasStarted() {
		a.loader.Sync()
	}
}

// AllowPlugin records the user's consent to p, and starts it.
func (a *App) AllowPlugin(p loader.Plugin) error { return a.thenReload(a.loader.Allow(p)) }

// EnablePlugin switches p on or off.
func (a *App) EnablePlugin(p loader.Plugin, on bool) error {
	return a.thenReload(a.loader.SetEnabled(p, on))
}

// SetPluginPriority changes when p starts, from the next time that Tomo does.
func (a *App) SetPluginPriority(p loader.Plugin, priority int) error {
	return a.thenReload(a.loader.SetPriority(p, priority))
}

func (a *App) thenReload(err error) error {
	if err == nil {
		a.ReloadPlugins()
	}
	return err
}

// Terms says what the user agrees to by allowing p, a sentence to an item.
func (a *App) Terms(p loader.Plugin) []string {
	var grants, reach, terms []string
	for _, permission := range p.Manifest.Permissions {
		if spec, ok := a.surfaces.Spec(pluginapi.Surface(permission)); ok {
			grants = append(grants, fmt.Sprintf("%s (%s)", spec.Grants, permission))
		}
	}
	for _, kind := range p.Reach {
		reach = append(reach, map[string]string{
			interpreter.ReachFiles:    "read and write your files",
			interpreter.ReachNetwork:  "use the network",
			interpreter.ReachPrograms: "run other programs",
		}[kind])
	}
	if len(grants) > 0 {
		terms = append(terms, "It can "+listWords(grants)+".")
	}
	if len(reach) > 0 {
		terms = append(terms, "Its imports let it "+listWords(reach)+".")
	} else {
		terms = append(terms, "It imports nothing that reaches files, the network or other programs.")
	}
	if p.Inherits != "" {
		terms = append(terms, "It takes over the data and secrets of the plugin in "+p.Inherits+".")
	}
	return append(terms, "This is not a sandbox, and any plugin can read the conversation. Allow only what you trust.")
}

func listWords(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
