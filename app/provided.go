package app

import (
	"fmt"
	"strings"

	"tomo/app/surface"
	"tomo/app/yamlfile"
	"tomo/pluginapi"
)

// provided finds what the settings choose by its name: a model's provider, a sandbox, a
// voice or a recognizer.
func provided[T any](a *App, kind pluginapi.Surface, name string) (none T, _ error) {
	catalog := a.loader.Catalog()
	if value, ok := surface.Find[T](catalog, kind, name); ok {
		return value, nil
	}
	return none, fmt.Errorf("no running plugin provides the %s %q; %s", strings.TrimSuffix(string(kind), "_provider"), name, yamlfile.Suggest(name, catalog.Names(kind)))
}
