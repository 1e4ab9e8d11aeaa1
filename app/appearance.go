package app

import (
	"sync"

	"tomo/app/lang"
	"tomo/app/settings"
	"tomo/assets"
)

// wording is the catalog of the language in use, read when that first differs from English.
type wording struct {
	mu      sync.Mutex
	chosen  string // the setting that code and catalog are for
	code    string
	catalog lang.Catalog
}

func (a *App) catalog() (code string, catalog lang.Catalog) {
	w, chosen := &a.wording, a.settings.Get().Appearance.Language
	if a.stage == nil || a.opts.Sealed && chosen == settings.System {
		return lang.English, nil // the terminal's language, and that of tests on any system
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.chosen != chosen {
		if w.chosen, w.code = chosen, chosen; chosen == settings.System {
			w.code = lang.System()
		}
		w.catalog, _ = lang.Load(assets.Translations(), w.code+".json") // a test reads them all
	}
	return w.code, w.catalog
}

// Language returns the code of the interface's language.
func (a *App) Language() string {
	code, _ := a.catalog()
	return code
}

// Translate words an English text in the interface's language, and fills in any args
// as fmt.Sprintf does.
func (a *App) Translate(text string, args ...any) string {
	_, catalog := a.catalog()
	return catalog.Translate(text, args...)
}

// SetAppearance changes how the desktop looks.
func (a *App) SetAppearance(change func(*settings.Appearance)) error {
	defer a.changed()
	before := a.Language()
	err := a.settings.Update(func(s *settings.Settings) { change(&s.Appearance) })
	if a.Language() != before {
		for _, in := range a.loader.Instances() {
			in.Redraw()
		}
	}
	return err
}

func (s *services) Wording() (string, lang.Catalog) { return s.app.catalog() }
