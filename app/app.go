// Package app is the host. An App joins the plugins, the kernel, the character
// and the user's files, and offers every front end the same things to do.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"tomo/app/agents"
	"tomo/app/bus"
	"tomo/app/character"
	"tomo/app/clock"
	"tomo/app/crash"
	"tomo/app/duty"
	"tomo/app/home"
	"tomo/app/keys"
	"tomo/app/loader"
	"tomo/app/logfile"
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
	Builtins    []fs.FS        // a folder with a manifest for each built-in
	Entries     map[string]any // what their entries and refs name
	API         fs.FS          // the folder pluginapi, as source; may be nil
	Examples    fs.FS          // a folder of source for each example; may be nil
}

// Options configure an App.
type Options struct {
	Program Program
	// PluginDirs are plugins, or folders of them, that need no consent.
	PluginDirs []string
	// Getenv reads the TOMO_ variables.
	Getenv func(string) string
	// Attended says that the user is there between messages, to hear passive replies.
	Attended bool
	// OneShot says that the process ends when its one command has.
	OneShot bool
	// Safe starts only the built-in plugins.
	Safe bool
	// Agent and Workspace, if they are set, stand in for the settings in this run.
	Agent     string
	Workspace []string
	// Life, if it is set, ends when the program has been told to.
	Life context.Context

	Host HostConfig
	// Surfaces are added to the standard ones.
	Surfaces []surface.Spec
	// Wire contributes as a built-in plugin "host" would, to every agent.
	Wire pluginapi.InitFunc

	// The rest are for tests.
	Clock    clock.Clock           // nil means the real one
	Sealed   bool                  // leaves alone the working directory, the program's folder and the crash output, and watches nothing
	Mute     bool                  // has speech end as soon as it starts, with no audio device
	Overhear func(pluginapi.Event) // is told of every event, and must return at once
}

// A HostConfig is all that a host can change of how tasks are run and kept.
type HostConfig struct {
	// Concurrency is how many children run at once. Zero means TOMO_MAX_SUBTASK_CONCURRENCY,
	// or else the number of processors, up to eight.
	Concurrency int
	// LeaseTerm is how long a silent process keeps a conversation. Zero means the default.
	LeaseTerm time.Duration
	// Storage takes the place of the SQLite database. The App does not close it.
	Storage chat.Store
}

// A Frontend shows an App to the user. Its methods are called from any
// goroutine, and all but the User's must return at once.
type Frontend interface {
	// The user is asked one thing at a time.
	chat.User
	// Show receives the engine's updates, without emotion tags.
	Show(chat.Update)
	// Warn tells of a fault that is no part of a turn.
	Warn(error)
	// Changed says that the plugins, the character or the settings have.
	Changed()
	// ConversationChanged says that another conversation is now the current one.
	ConversationChanged()
	// ShowBubble and SetInput serve plugins. An urgent bubble is also a notification.
	ShowBubble(text string, urgent bool)
	SetInput(text string)
}

// A Screen is a Frontend that shows the character.
type Screen interface {
	Frontend
	Present(renderer.Picture)
	// Raise says that the user has launched Tomo again.
	Raise()
}

// An App is safe to use from any goroutine.
type App struct {
	opts     Options
	front    Frontend
	home     home.Dirs
	log      *slog.Logger
	logFile  *logfile.File
	settings *settings.File
	keys     *keys.Store
	shelf    character.Shelf
	surfaces surface.Registry
	bus      *bus.Bus
	loader   *loader.Loader
	stage    *renderer.Stage // nil without a Screen
	speaker  *tts.Speaker
	speech   speech
	face     face
	roster   *duty.Roster
	services *services
	user     *user
	pool     *chat.Pool

	started   chan struct{} // closed once the plugins have loaded
	life      context.Context
	end       context.CancelFunc
	turns     turns
	history   history
	attention attention
	tenancy   *tenancy
	wording   wording
	casting   sync.Mutex

	mu        sync.Mutex
	character character.Character
	warned    map[string]bool
	agent     string // in place of the settings'
	compiler  *agents.Compiler
}

// Open reads the settings and the character. It runs no plugin code and opens no
// database, so a command pays only for what it uses. For a second Screen on one
// home it raises the first, and returns duty.ErrDesktopRunning.
func Open(opts Options, front Frontend) (_ *App, err error) {
	dirs, err := home.Find(opts.Getenv("TOMO_HOME"))
	if err == nil && !opts.Sealed {
		err = crash.ShowLabels()
	}
	if err != nil {
		return nil, err
	}
	hold, err := moveIn(dirs)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = hold.leave() // the first error is the one to tell
		}
	}()
	if opts.Clock == nil {
		opts.Clock = &clock.Real{}
	}
	opts.Life = cmp.Or(opts.Life, context.Background())
	a := &App{
		roster:   duty.New(dirs.Locks()),
		tenancy:  hold,
		opts:     opts,
		front:    front,
		home:     dirs,
		logFile:  &logfile.File{Path: filepath.Join(dirs.State, "tomo.log")},
		settings: settings.Open(dirs.Settings()),
		keys:     keys.Open(dirs.Keys(), dirs.Portable, opts.Getenv),
		shelf:    character.Shelf{Builtin: assets.Character(), Dir: dirs.Characters()},
		bus:      bus.New(opts.Overhear),
		started:  make(chan struct{}),
		warned:   map[string]bool{},
		agent:    opts.Agent,
	}
	a.services, a.user = newServices(a), newUser(a)
	if err := cmp.Or(a.openPool(), a.checkWorkspace()); err != nil {
		return nil, err
	}
	a.log = slog.New(slog.NewTextHandler(a.logFile, nil))
	a.life, a.end = context.WithCancel(opts.Life)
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
	if screen, ok := front.(Screen); ok {
		if err := a.roster.ClaimDesktop(screen.Raise); errors.Is(err, duty.ErrDesktopRunning) {
			return nil, err
		} else if err != nil {
			a.log.Warn("a second launch will not find this one", "error", err)
		}
	}
	a.openPresence()
	return a, nil
}

// Start loads the plugins. Call it once. Whatever needs them waits for it.
func (a *App) Start() {
	if err := a.tenancy.share(); err != nil {
		a.warn(err)
	}
	a.recoverFromCrash()
	a.loader.Sync()
	for _, e := range a.openingEvents() {
		a.Publish(e.Name, e.Payload)
	}
	close(a.started)
	a.Touch()
	a.recast()
	a.record()
	if a.opts.Attended && !a.opts.Sealed {
		go a.followFolders()
	}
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
	a.pool.Stop(nil)()
	a.closePresence()
	a.Publish(pluginapi.EventAppClosing, pluginapi.Values{"interrupted_reply": interrupted})
	a.loader.Close()
	if a.hasStarted() {
		crash.Survived(a.home.State)
	}
	a.record()
	return cmp.Or(a.history.close(), a.tenancy.leave(), a.roster.Close(), a.logFile.Close())
}

// Home returns the user's folders.
func (a *App) Home() home.Dirs { return a.home }

// Program returns what is built in.
func (a *App) Program() Program { return a.opts.Program }

// Settings returns the user's choices.
func (a *App) Settings() settings.Settings { return a.settings.Get() }

// Log returns the latest lines of the log, oldest first.
func (a *App) Log() ([]logfile.Line, error) {
	lines, err := a.logFile.Lines()
	for i := range lines {
		lines[i].Text = visible(lines[i].Text)
	}
	return lines, err
}

func (a *App) now() time.Time { return a.opts.Clock.Now() }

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
	if told && topic != err.Error() {
		a.log.Warn(err.Error())
	} else if !told {
		a.warn(err)
	}
}
