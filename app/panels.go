package app

import (
	"fmt"
	"slices"

	"tomo/app/instance"
	"tomo/app/surface"
	"tomo/app/view"
	"tomo/pluginapi"
)

// Panels lists the views that plugins offer for a surface, in order.
func (a *App) Panels(where pluginapi.Surface) []*view.Source {
	return surface.All[*view.Source](a.loader.Catalog(), where)
}

// PanelsOn returns the settings panels that ask to be on a page.
func (a *App) PanelsOn(page pluginapi.Page) []*view.Source {
	return slices.DeleteFunc(a.Panels(pluginapi.SurfaceSettingsPanel), func(s *view.Source) bool { return s.Page != page })
}

// PanelsOf returns a running plugin's declared settings, and then its settings panels.
func (a *App) PanelsOf(id string) []*view.Source {
	panels := slices.DeleteFunc(a.Panels(pluginapi.SurfaceSettingsPanel), func(s *view.Source) bool { return s.Plugin != id })
	if in := a.running(id); in != nil && in.ConfigPanel() != nil {
		return slices.Insert(panels, 0, in.ConfigPanel())
	}
	return panels
}

// PluginConfig returns a running plugin's settings.
func (a *App) PluginConfig(id string) pluginapi.Values {
	if in := a.running(id); in != nil {
		return in.Config()
	}
	return nil
}

// ConfigurePlugin sets one of a running plugin's declared settings.
func (a *App) ConfigurePlugin(id, key, text string) error {
	if in := a.running(id); in != nil {
		return in.Configure(key, text)
	}
	return fmt.Errorf("the plugin %s is not running", id)
}

// running returns the plugin with that id, or nil.
func (a *App) running(id string) *instance.Instance {
	for _, in := range a.loader.Instances() {
		if in.Manifest.ID == id {
			return in
		}
	}
	return nil
}
