// Package home says where Tomo keeps the user's files. It imports nothing of
// Tomo.
package home

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"
)

// Dirs are the user's folders. Each is made, owner-only, when first written to.
type Dirs struct {
	Config string // settings and keys
	Data   string // conversations, plugins and characters
	State  string // logs and locks
	Cache  string // what can be made again
	// Portable is set when everything, keys included, lives in one folder.
	Portable bool
}

// Find returns the system's usual folders, or root for all of them if it is set.
func Find(root string) (Dirs, error) {
	if root == "" {
		return Dirs{
			Config: filepath.Join(xdg.ConfigHome, "tomo"),
			Data:   filepath.Join(xdg.DataHome, "tomo"),
			State:  filepath.Join(xdg.StateHome, "tomo"),
			Cache:  filepath.Join(xdg.CacheHome, "tomo"),
		}, nil
	}
	root, err := filepath.Abs(root)
	return Dirs{Config: root, Data: root, State: filepath.Join(root, "state"), Cache: filepath.Join(root, "cache"), Portable: true}, err
}

// Settings is the settings file.
func (d Dirs) Settings() string { return filepath.Join(d.Config, "settings.yaml") }

// Keys is the file that holds secrets, or says where they are held.
func (d Dirs) Keys() string { return filepath.Join(d.Config, "keys.yaml") }

// Database holds the conversations.
func (d Dirs) Database() string { return filepath.Join(d.Data, "tomo.db") }

// Plugins is the folder into which the user drops plugins.
func (d Dirs) Plugins() string { return filepath.Join(d.Data, "plugins") }

// Characters holds a folder for each of the user's characters.
func (d Dirs) Characters() string { return filepath.Join(d.Data, "characters") }

// PluginData is a plugin's own folder.
func (d Dirs) PluginData(id string) string { return filepath.Join(d.Data, "plugin-data", id) }

// PluginStore is the database behind a plugin's key-value store.
func (d Dirs) PluginStore(id string) string { return d.PluginData(id) + ".db" }

// Locks holds the files by which processes keep out of each other's way.
func (d Dirs) Locks() string { return filepath.Join(d.State, "locks") }

// PluginConfig holds the user's values for a plugin's settings.
func (d Dirs) PluginConfig(id string) string {
	return filepath.Join(d.Config, "plugin-config", id+".yaml")
}

// ConfigEntries names what Config holds of the user's, but for the keys.
func ConfigEntries() []string { return []string{"settings.yaml", "plugin-config"} }

// DataEntries names what Data holds of the user's.
func DataEntries() []string {
	return []string{"tomo.db", "plugins", "characters", "plugin-data", "skills", "notes"}
}

// AsidePrefix starts the name of a folder in which a restore has put the data that it replaced.
const AsidePrefix = "before-restore-"

// Sidecars names the journals and backups that lie beside a database in a folder.
func Sidecars(dir, name string) []string {
	if filepath.Ext(name) != ".db" {
		return nil
	}
	names, _ := fs.Glob(os.DirFS(dir), name+"[-.]*")
	return names
}

// Private lists what agents must be kept out of.
func (d Dirs) Private() []string {
	configs := filepath.Dir(d.PluginConfig(""))
	private := []string{d.Config, d.Data, d.State, d.Cache}
	if d.Portable { // it may hold other things too
		private = append(matching(d.Data, AsidePrefix+"*"), d.Keys(), d.Database()+"-wal", d.Database()+"-shm", d.State, d.Cache)
		for _, name := range slices.Concat(ConfigEntries(), DataEntries(), Sidecars(d.Data, filepath.Base(d.Database()))) {
			private = append(private, filepath.Join(d.Data, name))
		}
	}
	// People link their settings to a folder that they keep under version control.
	for _, path := range append(matching(configs, "*"), d.Settings(), d.Keys(), configs) {
		if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			target, _ := filepath.EvalSymlinks(path)
			private = append(private, cmp.Or(target, path))
		}
	}
	return private
}

func matching(dir, pattern string) []string {
	names, _ := fs.Glob(os.DirFS(dir), pattern)
	for i, name := range names {
		names[i] = filepath.Join(dir, name)
	}
	return names
}
