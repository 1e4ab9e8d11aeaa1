package app

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"tomo/app/agents"
	"tomo/app/instance"
	"tomo/app/loader"
	"tomo/app/surface"
)

// A PluginError reports a plugin that has failed.
type PluginError struct{ Plugin loader.Plugin }

func (e PluginError) Error() string {
	p := e.Plugin
	if p.Manifest.Required {
		return fmt.Sprintf("the required plugin %s failed, and the plugins after it are not started: %v", p.ID(), p.Err)
	}
	return fmt.Sprintf("plugin %s failed: %v", p.ID(), p.Err)
}

func (a *App) openLoader() error {
	sources, err := a.pluginSources()
	if err != nil {
		return err
	}
	if a.surfaces, err = surface.Standard().With(append(surface.Companion(commandNames(a.ownCommands())), a.opts.Surfaces...)...); err != nil {
		return err
	}
	compiled := a.opts.Program.Entries
	if a.opts.Wire != nil {
		text := fmt.Sprintf("{api_version: 1, id: %s, entry: '%[1]s:Wire', concurrent: true, permissions: [%s]}", agents.Host, strings.Join(a.surfaces.Permissions(), ", "))
		sources = append(sources, loader.Source{Origin: loader.Builtin, Files: fstest.MapFS{agents.Host + "/plugin.yaml": {Data: []byte(text)}}})
		compiled = map[string]any{agents.Host + ":Wire": a.opts.Wire}
		maps.Copy(compiled, a.opts.Program.Entries)
	}
	a.loader = loader.New(loader.Options{
		Sources:  sources,
		Compiled: compiled,
		Surfaces: a.surfaces,
		Settings: a.settings,
		Host:     instance.Host{Home: a.home, Bus: a.bus, Log: a.log, Keys: a.keys, Clock: a.opts.Clock, Services: a.services},
		Version:  a.opts.Program.Version,
		Changed:  a.changed,
		Started:  a.welcome,
		Failed:   func(p loader.Plugin) { a.warn(PluginError{p}) },
	})
	return nil
}

func (a *App) pluginSources() (sources []loader.Source, err error) {
	for _, files := range a.opts.Program.Builtins {
		sources = append(sources, loader.Source{Origin: loader.Builtin, Files: files})
	}
	for _, dir := range a.opts.PluginDirs {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("--plugins %s: there is no such folder", dir)
		}
		sources = append(sources, loader.Source{Origin: loader.Flag, Dir: dir})
	}
	sources = append(sources, loader.Source{Origin: loader.User, Dir: a.home.Plugins()})
	if !a.opts.Sealed {
		if program, err := os.Executable(); err == nil {
			sources = append(sources, loader.Source{Origin: loader.Program, Dir: filepath.Join(filepath.Dir(program), "plugins")})
		}
		sources = append(sources, loader.Source{Origin: loader.Workdir, Dir: "plugins"})
	}
	if a.opts.Program.Examples != nil {
		sources = append(sources, loader.Source{Origin: loader.Example, Files: a.opts.Program.Examples})
	}
	return sources, nil
}

// record leaves the plugins' states for ListPlugins in other processes. A command
// that runs beside the desktop leaves the desktop's.
func (a *App) record() {
	if a.hasStarted() && a.roster.OnDuty() {
		a.loader.Record()
	}
}

// Catalog returns what the running plugins contribute, to the host's own surfaces too.
func (a *App) Catalog() surface.Catalog { return a.loader.Catalog() }

// Plugins lists the plugins as they stand in this process. It is empty until
// Start has loaded them.
func (a *App) Plugins() []loader.Plugin { return a.loader.Plugins() }

// ListPlugins reads the plugin folders, and the record of the last run, without
// running any code.
func (a *App) ListPlugins() []loader.Plugin { return a.loader.List() }

// ReloadPlugins picks up what has changed in the plugin folders.
func (a *App) ReloadPlugins() {
	if a.hasStarted() {
		a.loader.Sync()
		a.record()
	}
}

// EnablePlugin switches p on or off.
func (a *App) EnablePlugin(p loader.Plugin, on bool) error {
	return a.thenReload(a.loader.SetEnabled(p, on))
}

// SetPluginPriority changes when p starts, from the next time that Tomo does.
func (a *App) SetPluginPriority(p loader.Plugin, priority int) error {
	return a.thenReload(a.loader.SetPriority(p, priority))
}

func (a *App) thenReload(err error) error {
	if err == nil {
		a.ReloadPlugins()
	}
	return err
}
