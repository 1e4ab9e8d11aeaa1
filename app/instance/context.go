package instance

import (
	"fmt"
	"os"
	"path/filepath"

	"tomo/pluginapi"
)

// pluginContext has no methods but the contract's, so a type assertion finds
// nothing more of the host.
type pluginContext struct{ in *Instance }

func (c pluginContext) Manifest() pluginapi.Manifest { return c.in.Manifest.ForPlugin() }
func (c pluginContext) BaseDir() string              { return c.in.host.Home.Data }
func (c pluginContext) Root() string                 { return c.in.Dir }
func (c pluginContext) Config() pluginapi.Values     { return c.in.config.get() }
func (c pluginContext) Events() pluginapi.Events     { return events(c) }

func (c pluginContext) Store() pluginapi.Store { return c.in.store.Store() }

func (c pluginContext) SaveConfig(values pluginapi.Values) error {
	defer c.Redraw()
	return c.in.config.save(values)
}

func (c pluginContext) Log(message string, keysAndValues ...any) {
	c.in.Journal.Log(message, keysAndValues...)
}

func (c pluginContext) OnShutdown(f func()) {
	c.in.mu.Lock()
	defer c.in.mu.Unlock()
	c.in.shutdown = append(c.in.shutdown, f)
}

func (c pluginContext) DataDir() string {
	dir := c.in.host.Home.PluginData(c.in.Manifest.ID)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		c.Log("the data folder cannot be made", "error", err)
	}
	return dir
}

func (c pluginContext) DataPath(name string) (string, error) {
	root, err := os.OpenRoot(c.DataDir())
	if err != nil {
		return "", err
	}
	defer root.Close()
	name = filepath.Clean(name)
	if _, err = root.Stat(name); os.IsNotExist(err) {
		err = root.MkdirAll(filepath.Dir(name), 0o700)
	}
	if err != nil {
		return "", fmt.Errorf("%q is not a path inside the plugin's data folder: %w", name, err)
	}
	return filepath.Join(root.Name(), name), nil
}
