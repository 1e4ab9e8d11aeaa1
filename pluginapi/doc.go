// Package pluginapi is the contract between Tomo and its plugins. It imports
// only the standard library.
//
// A plugin is a folder that holds a plugin.yaml and Go source. The manifest's
// entry names a function of type [InitFunc], which adds the plugin's
// contributions to a [Registry] and reaches the host through a [PluginContext].
//
// # Lifecycle
//
// Tomo reads the manifest, asks the user's consent, and calls Init. What Init
// registers is checked against the manifest's permissions and against the other
// plugins, and then takes effect as a whole or not at all. When the plugin is
// unloaded, or fails to load, the functions given to [PluginContext.OnShutdown]
// run and the host undoes everything else.
//
// # One call at a time
//
// The host makes one call into a plugin at a time, in the order that the calls
// and events arose, so a plugin needs no locks. A manifest that says
// "concurrent: true" lifts the rule. Every call has a deadline, and a panic
// ends only that call.
package pluginapi

// Version is the api_version that a manifest must declare.
const Version = 1

// InitFunc is the type of a plugin's entry point.
type InitFunc = func(reg *Registry, ctx PluginContext) error
