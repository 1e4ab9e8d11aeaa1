// Package app is the host. An App joins the plugins, the kernel, the character
// and the user's files, and offers every front end the same things to do.
package app

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"tomo/app/bus"
	"tomo/app/character"
	"tomo/app/home"
	"tomo/app/instance"
	"tomo/app/keys"
	"tomo/app/loader"
	"tomo/app/settings"
	"tomo/app/surface"
	"tomo/assets"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/renderer"
	"tomo/tts"
)

// A Program is what is built into the executable.
type Program struct {
	ID, Version string
	Builtins    fs.FS                         // a folder with a manifest for each built-in
	Entries     map[string]pluginapi.InitFunc // their entry points
	Examples    fs.FS                         // a folder of source for each example; may be nil
}

// Options configure an App.
type Options struct {
	Program Program
	// PluginDirs are plugins, or folders of them, that need no consent.
	PluginDirs []string
	// Getenv reads the TOMO_ variables.
	Getenv func(string) string
}

// A Frontend shows an App to the user. Its methods are called from any
// goroutine, and all but Approve must return at once.
type Frontend interface {
	// Show receives the engine's updates, without emotion tags.
	Show(chat.Update)
	// Approve waits for the user's answer, or for ctx to end.
	Approve(context.Context, chat.Approval) bool
	// Warn tells of a fault that is no part of a turn.
	Warn(error)
	// Changed says that the plugins, the character or the settings have.
	Changed()
}

// A Screen is a Frontend that shows the character.
type Screen interface {
	Frontend
	Present(renderer.Picture)
}

// An App is safe to use from any goroutine.
type App struct {
	opts     Options
	front    Frontend
	home     home.Dirs
	log      *slog.Logger
	logFile  *logFile
	settings *settings.File
	keys     *keys.Store
	shelf    character.Shelf
	surfaces surface.Registry
	bus      *bus.Bus
	loader   *loader.Loader
	stage    *renderer.Stage // nil without a Screen
	speaker  *tts.Speaker
	face     face

	started chan struct{} // closed once the plugins have loaded
	life    context.Context
	end     context.CancelFunc
	turns   turns
	history history
	casting sync.Mutex

	mu        sync.Mutex
	character character.Character
	warned    map[string]bool
}

// Open reads the settings and the character. It runs no plugin code and opens no
// database, so a command pays only for what it uses.
func Open(opts Options, front Frontend) (*App, error) {
	dirs, err := home.Find(opts.Getenv("TOMO_HOME"))
	if err != nil {
		return nil, err
	}
	a := &App{
		opts:     opts,
		front:    front,
		home:     dirs,
		logFile:  &logFile{path: filepath.Join(dirs.State, "tomo.log")},
		settings: settings.Open(dirs.Settings()),
		keys:     keys.Open(dirs.Keys(), dirs.Portable, opts.Getenv),
		shelf:    character.Shelf{Builtin: assets.Character(), Dir: dirs.Characters()},
		bus:      bus.New(),
		started:  make(chan struct{}),
		warned:   map[string]bool{},
	}
	a.log = slog.New(slog.NewTextHandler(a.logFile, nil))
	a.life, a.end = context.WithCancel(context.Background())
	if err := a.settings.Err(); err != nil {
		a.warn(fmt.Errorf("the settings cannot be read, so the defaults are in use and the file is left as it is: %w", err))
	}
	if a.character, err = a.shelf.Get(a.settings.Get().Character); err != nil {
		a.warn(err)
		if a.character, err = a.shelf.Default(); err != nil {
			return nil, err
		}
	}
	if err := a.openLoader(); err != nil {
		return nil, err
	}
	a.openPresence()
	return a, nil
}

func (a *App) openLoader() (err error) {
	sources := []loader.Source{{Origin: loader.Builtin, Files: a.opts.Program.Builtins}}
	for _, dir := range a.opts.PluginDirs {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("--plugins %s: there is no such folder", dir)
		}
		sources = append(sources, loader.Source{Origin: loader.Flag, Dir: dir})
	}
	sources = append(sources, loader.Source{Origin: loader.User, Dir: a.home.Plugins()})
	if program, err := os.Executable(); err == nil {
		sources = append(sources, loader.Source{Origin: loader.Program, Dir: filepath.Join(filepath.Dir(program), "plugins")})
	}
	sources = append(sources, loader.Source{Origin: loader.Workdir, Dir: "plugins"})
	if a.opts.Program.Examples != nil {
		sources = append(sources, loader.Source{Origin: loader.Example, Files: a.opts.Program.Examples})
	}
	if a.surfaces, err = surface.Standard().With(surface.Companion()...); err != nil {
		return err
	}
	a.loader = loader.New(loader.Options{
		Sources:  sources,
		Compiled: a.opts.Program.Entries,
		Surfaces: a.surfaces,
		Settings: a.settings,
		Host:     instance.Host{Home: a.home, Bus: a.bus, Log: a.log},
		Version:  a.opts.Program.Version,
		Changed:  a.changed,
		Failed:   func(p loader.Plugin) { a.warn(PluginError{p}) },
	})
	return nil
}

// Start loads the plugins. Call it once. Whatever needs them waits for it.
func (a *App) Start() {
	a.loader.Sync()
	a.bus.Publish(pluginapi.EventAppStarted, a.aboutCharacter())
	close(a.started)
	a.recast()
}

func (a *App) hasStarted() bool {
	select {
	case <-a.started:
		return true
	default:
		return false
	}
}

func (a *App) awaitStart(ctx context.Context) error {
	select {
	case <-a.started:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close stops any reply, keeping what has arrived, and shuts the plugins down.
func (a *App) Close() error {
	interrupted := a.turns.running()
	a.end()
	a.turns.wait()
	a.closePresence()
	a.bus.Publish(pluginapi.EventAppClosing, map[string]any{"interrupted_reply": interrupted})
	a.loader.Close()
	return cmp.Or(a.history.close(), a.logFile.Close())
}

// Home returns the user's folders.
func (a *App) Home() home.Dirs { return a.home }

// Program returns what is built in.
func (a *App) Program() Program { return a.opts.Program }

// Settings returns the user's choices.
func (a *App) Settings() settings.Settings { return a.settings.Get() }

func (a *App) now() time.Time { return time.Now() }

func (a *App) changed() {
	a.recast()
	a.front.Changed()
}

func (a *App) warn(err error) {
	a.log.Warn(err.Error())
	a.front.Warn(err)
}

// warnOnce tells the user of the first fault on a topic, and only logs the rest.
func (a *App) warnOnce(topic string, err error) {
	a.mu.Lock()
	told := a.warned[topic]
	a.warned[topic] = true
	a.mu.Unlock()
	if told {
		a.log.Warn(err.Error())
	} else {
		a.warn(err)
	}
}
