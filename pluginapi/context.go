package pluginapi

// A PluginContext is a plugin's whole view of the host. Its methods may be
// called from Init, from any handler and from any goroutine.
type PluginContext interface {
	// Manifest describes the plugin.
	Manifest() Manifest

	// BaseDir is Tomo's data folder.
	BaseDir() string
	// Root is the folder that holds the plugin's source. It is empty for a plugin
	// that is part of the program.
	Root() string
	// DataDir is the plugin's own folder for files that it keeps. It exists.
	DataDir() string
	// DataPath returns the path of a file in DataDir, having made its folder. It
	// refuses a name that would lead outside, by "..", a root or a symbolic link.
	DataPath(name string) (string, error)

	// Config returns the plugin's settings: the user's values over the defaults.
	Config() Config
	// SaveConfig stores the given keys and leaves the others as they are. A nil
	// value returns its key to the default.
	SaveConfig(values Config) error

	// Log writes a line to the plugin's log. Keys and values alternate after the
	// message, as in log/slog.
	Log(message string, keysAndValues ...any)

	Events() Events

	// OnShutdown adds a function to run when the plugin is unloaded. They run
	// last first.
	OnShutdown(func())
}

// A Manifest is a plugin's view of its plugin.yaml.
type Manifest struct {
	ID, Name, Version, Description string

	Priority    int
	Required    bool
	Permissions []string
}
