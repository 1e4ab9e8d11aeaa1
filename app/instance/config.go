package instance

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"strings"
	"sync"

	"github.com/tailscale/hujson"

	"tomo/app/bus"
	"tomo/app/yamlfile"
	"tomo/pluginapi"
)

// A config is the user's values for a plugin, over the defaults in its folder.
type config struct {
	path     string
	defaults map[string]any

	mu   sync.Mutex
	user map[string]any
}

// loadConfig fails on a file that it cannot read, rather than start the plugin
// with settings that the user did not choose.
func loadConfig(p Plugin, path string) (c *config, err error) {
	c = &config{path: path}
	if c.defaults, err = readDefaults(p.Files, p.Dir); err != nil {
		return nil, err
	}
	var user map[string]any
	if err := yamlfile.Load(path, &user); err != nil {
		return nil, err
	}
	if c.user, err = asJSON(user); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func readDefaults(files fs.FS, dir string) (map[string]any, error) {
	var defaults map[string]any
	found := ""
	for _, name := range []string{"config.yaml", "config.yml", "config.json"} {
		path := filepath.Join(dir, name)
		text, err := yamlfile.ReadText(files, name, path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
			return nil, err
		case found != "":
			return nil, fmt.Errorf("%s: there is both a %s and a %s; remove one", dir, found, name)
		}
		found = name
		if defaults, err = parseDefaults(path, text); err != nil {
			return nil, err
		}
	}
	return defaults, nil
}

func parseDefaults(path string, text []byte) (values map[string]any, err error) {
	if filepath.Ext(path) == ".json" && strings.TrimSpace(string(text)) != "" {
		if text, err = hujson.Standardize(append(text, '\n')); err == nil {
			err = json.Unmarshal(text, &values)
		}
	} else {
		doc, err := yamlfile.Parse(path, text)
		if err == nil {
			err = doc.Decode(&values)
		}
		if err != nil {
			return nil, err
		}
	}
	if err == nil {
		values, err = asJSON(values)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %s", path, strings.TrimPrefix(err.Error(), "hujson: "))
	}
	return values, nil
}

// asJSON copies values into the few types that JSON decodes to.
func asJSON(values map[string]any) (out map[string]any, err error) {
	data, err := json.Marshal(values)
	if err == nil {
		err = json.Unmarshal(data, &out)
	}
	return out, err
}

func (c *config) get() pluginapi.Config {
	c.mu.Lock()
	defer c.mu.Unlock()
	values := bus.Clone(c.defaults)
	maps.Copy(values, bus.Clone(c.user))
	return values
}

func (c *config) save(changes pluginapi.Config) error {
	changes, err := asJSON(changes)
	if err != nil {
		return fmt.Errorf("the settings cannot be saved: %w", err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	stored := map[string]any{}
	if err := yamlfile.Update(c.path, &stored, func() error {
		maps.Copy(stored, changes)
		maps.DeleteFunc(stored, func(_ string, value any) bool { return value == nil })
		return nil
	}); err != nil {
		return err
	}
	c.user, err = asJSON(stored)
	return err
}
