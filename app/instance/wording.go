package instance

import (
	"fmt"

	"tomo/app/lang"
)

// catalog is the plugin's own for the interface's language, or Tomo's if it is part of the program.
func (in *Instance) catalog() lang.Catalog {
	code, own := in.host.Services.Wording()
	if in.Dir == "" || code == lang.English {
		return own
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	catalog, loaded := in.catalogs[code]
	if !loaded {
		var err error
		if catalog, err = lang.Load(in.Files, "lang/"+code+".json"); err != nil {
			go in.host.Services.Warn(fmt.Errorf("the plugin %s stays in English, because of %w", in.Manifest.ID, err))
		}
		in.catalogs[code] = catalog
	}
	return catalog
}

// Redraw builds the plugin's open views again, as another language needs.
func (in *Instance) Redraw() { in.views.Redraw() }

func (in *Instance) translate(text string) string { return in.catalog().Translate(text) }

func (c pluginContext) Language() string {
	code, _ := c.in.host.Services.Wording()
	return code
}

func (c pluginContext) Translate(text string, args ...any) string {
	return c.in.catalog().Translate(text, args...)
}
