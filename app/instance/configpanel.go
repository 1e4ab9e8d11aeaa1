package instance

import (
	"fmt"
	"time"

	"tomo/app/manifest"
	"tomo/app/view"
	"tomo/app/yamlfile"
	"tomo/pluginapi"
)

// A configPanel is the settings panel of the fields that a manifest declares. It
// runs in the plugin's lane, like a panel of the plugin's own.
type configPanel struct {
	in     *Instance
	faults map[string]string // by key: why what was entered is not saved
	typing *typingRun
}

// typingPause ends a run of typing, as Enter or a change to another field does.
const typingPause = 30 * time.Second

// A typingRun is a series of edits to one field. Each is saved as it comes, so
// "20" is already saved by the time that "200" is refused.
type typingRun struct {
	key    string
	before any // the user's value when the run began; nil if they had none
	saved  any // their value after the last edit
	at     time.Time
}

// ConfigPanel returns the panel of the declared settings, or nil if there are none.
func (in *Instance) ConfigPanel() *view.Source { return in.configPanel }

func newConfigPanel(in *Instance) *view.Source {
	if len(in.Manifest.Config) == 0 {
		return nil
	}
	p := configPanel{in, map[string]string{}, new(typingRun)}
	return in.views.Source(in.Manifest.ID, pluginapi.Panel{ID: "config", Title: "Settings", Build: p.build})
}

func (p configPanel) build() pluginapi.View {
	values := p.in.config.get()
	var form pluginapi.Form
	for _, f := range p.in.Manifest.Config {
		form = append(form, pluginapi.Field{Label: f.Label, View: p.control(f, values), Hint: f.Hint, Error: p.faults[f.Key]})
	}
	return form
}

func (p configPanel) control(f manifest.Field, values pluginapi.Values) pluginapi.View {
	save := func(text string) { p.save(f, text) }
	switch f.Type {
	case manifest.Bool:
		return pluginapi.Toggle{ID: f.Key, On: values.Bool(f.Key), OnChange: func(on bool) { p.save(f, on) }}
	case manifest.Select:
		return pluginapi.Select{ID: f.Key, Options: f.Options, Value: values.Text(f.Key), OnChange: save}
	case manifest.Secret:
		return pluginapi.Secret{Name: f.Key, OnChange: func() { p.announce(f) }}
	}
	return pluginapi.Entry{ID: f.Key, Value: values.Text(f.Key), OnChange: save, OnSubmit: func(text string) {
		save(text)
		*p.typing = typingRun{}
	}}
}

func (p configPanel) save(f manifest.Field, entered any) {
	delete(p.faults, f.Key)
	run, now, current := p.typing, p.in.host.Clock.Now(), p.in.config.chosen(f.Key)
	if run.key != f.Key || run.saved != current || now.Sub(run.at) > typingPause {
		*run = typingRun{key: f.Key, before: current}
	}
	defer func() { run.saved, run.at = p.in.config.chosen(f.Key), now }()

	value, err := f.Convert(entered)
	if err != nil {
		p.faults[f.Key] = "This " + err.Error() + "."
		if value = run.before; value == current {
			return
		}
	}
	if err := p.in.config.save(pluginapi.Values{f.Key: value}); err != nil {
		p.faults[f.Key] = err.Error()
	} else {
		p.announce(f)
	}
}

func (p configPanel) announce(f manifest.Field) {
	p.in.Tell(pluginapi.EventConfigChanged, pluginapi.Values{"key": f.Key})
}

// Configure sets one of the declared settings from text, as its form would.
func (in *Instance) Configure(key, text string) error {
	var keys []string
	for _, f := range in.Manifest.Config {
		if keys = append(keys, f.Key); f.Key != key {
			continue
		}
		defer in.Tell(pluginapi.EventConfigChanged, pluginapi.Values{"key": key})
		if f.Type == manifest.Secret {
			return secrets{in}.Set(key, text)
		}
		value, err := f.Convert(text)
		if err != nil {
			return fmt.Errorf("%s %w", key, err)
		}
		return in.config.save(pluginapi.Values{key: value})
	}
	return fmt.Errorf("%s has no setting %q; %s", in.Manifest.ID, key, yamlfile.Suggest(key, keys))
}
