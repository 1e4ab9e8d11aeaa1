// Package instance is one running plugin: its lane, its log, its settings, and
// the context through which it reaches the host. Closing an instance undoes all
// that the plugin has set up.
package instance

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"tomo/app/bus"
	"tomo/app/clock"
	"tomo/app/home"
	"tomo/app/keys"
	"tomo/app/lane"
	"tomo/app/lang"
	"tomo/app/manifest"
	"tomo/app/storage"
	"tomo/app/surface"
	"tomo/app/view"
	"tomo/pluginapi"
)

// How long a plugin has to start, and to finish its queue and shut down.
const (
	initLimit     = 10 * time.Second
	shutdownLimit = 2 * time.Second
)

// A Host is what the app shares with every plugin.
type Host struct {
	Home     home.Dirs
	Bus      *bus.Bus
	Log      *slog.Logger
	Keys     *keys.Store
	Clock    clock.Clock
	Services Services
}

// Code is a plugin's program, interpreted or compiled.
type Code interface {
	// Load initialises the code, and returns what the manifest refers to.
	Load() (map[manifest.Ref]any, error)
	// Explain words a panic that came out of the plugin.
	Explain(recovered any) error
	// AwaitFault returns once any goroutine that is failing has been reported.
	AwaitFault()
	// Stop ends whatever is still running, as far as it can.
	Stop()
}

// A Plugin is what an instance is made from.
type Plugin struct {
	Manifest manifest.Manifest
	Files    fs.FS
	Dir      string // empty for a plugin that is part of the program
	Code     Code
	Journal  *Journal
	// Faulted hears of each panic and missed deadline.
	Faulted func(error)
	// Stuck hears that a call will not end, so that the plugin is of no more use.
	Stuck func(error)
}

// An Instance lives from Start to Close.
type Instance struct {
	Plugin
	host   Host
	lane   *lane.Lane
	life   context.Context // ends when the instance does
	config *config
	store  *storage.StoreFile
	views  *view.Hub
	load   func() (map[manifest.Ref]any, error) // Code.Load, once

	configPanel              *view.Source
	serviceRate, publishRate *rate.Limiter
	working                  atomic.Int32 // calls of Go that have not ended
	waiting                  atomic.Int32 // calls of gated services likewise
	started                  atomic.Bool

	mu       sync.Mutex
	closed   bool
	shutdown []func()
	held     map[*func()]struct{}    // what to undo on Close
	catalogs map[string]lang.Catalog // by language
}

// A Contribution is something that Init registered, not yet checked.
type Contribution struct {
	Surface pluginapi.Surface
	Value   any
}

// New prepares an instance. It runs no plugin code.
func New(host Host, p Plugin) *Instance {
	in := &Instance{Plugin: p, host: host, held: map[*func()]struct{}{}, catalogs: map[string]lang.Catalog{}}
	in.lane = lane.New(lane.Options{
		Plugin:     p.Manifest.ID,
		Concurrent: p.Manifest.Concurrent,
		Yields:     slices.ContainsFunc(p.Manifest.Permissions, surface.IsService),
		Explain:    p.Code.Explain,
		Hide:       host.Keys.Hide,
		Returned:   p.Code.AwaitFault,
		Faulted:    p.Faulted,
		Stuck:      p.Stuck,
	})
	in.life, in.load = in.lane.Life(), sync.OnceValues(p.Code.Load)
	in.store = &storage.StoreFile{Path: host.Home.PluginStore(p.Manifest.ID), Character: host.Services.CharacterID}
	in.views = view.NewHub(in.lane, p.Files, secrets{in}, in.translate)
	in.configPanel = newConfigPanel(in)
	in.serviceRate, in.publishRate = rate.NewLimiter(60, 200), rate.NewLimiter(1000, 5000)
	return in
}

// Start runs Init, and returns what it registered. Call Close even if it fails.
func (in *Instance) Start() (staged []Contribution, err error) {
	if in.config, err = loadConfig(in.Plugin, in.host.Home.PluginConfig(in.Manifest.ID), in.host.Services.Warn); err != nil {
		return nil, err
	}
	defer in.started.Store(true)
	if in.Manifest.Entry == "" {
		return nil, nil
	}
	return lane.Call(context.Background(), in.lane, "starting", initLimit, func(context.Context) ([]Contribution, error) {
		exports, err := in.load()
		if err != nil {
			return nil, err
		}
		start := exports[in.Manifest.Entry].(pluginapi.InitFunc)
		area := stagingArea{journal: in.Journal}
		if err := start(pluginapi.NewRegistry(area.add), pluginContext{in}); err != nil {
			_, entry := in.Manifest.Entry.Split()
			return nil, in.Manifest.Errorf("entry", "%s failed: %s", entry, err.Error())
		}
		return area.seal(), nil
	})
}

// Resolve returns the value of a ref, having initialised the code if nothing else has.
func (in *Instance) Resolve(ref manifest.Ref) (any, error) {
	return lane.Call(context.Background(), in.lane, "starting", initLimit, func(context.Context) (any, error) {
		exports, err := in.load()
		return exports[ref], err
	})
}

// A stagingArea holds contributions until the loader has checked them all.
type stagingArea struct {
	journal *Journal

	mu     sync.Mutex
	staged []Contribution
	sealed bool
}

func (a *stagingArea) add(s pluginapi.Surface, value any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.sealed {
		a.journal.Log(fmt.Sprintf("a %s was ignored, because it was registered after Init had returned", s))
		return
	}
	a.staged = append(a.staged, Contribution{s, value})
}

func (a *stagingArea) seal() []Contribution {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sealed = true
	return a.staged
}

// Owner presents the instance to the surfaces.
func (in *Instance) Owner() surface.Owner {
	return surface.Owner{ID: in.Manifest.ID, Files: in.Files, Dir: in.Dir, Lane: in.lane, Views: in.views, Log: in.Journal.Log}
}

// Stats counts the plugin's work.
func (in *Instance) Stats() lane.Stats { return in.lane.Stats() }

// Fail ends the calls that are running, for a fault on a goroutine that they may depend on.
func (in *Instance) Fail(cause error) { in.lane.Fail(cause) }

// Drain waits for what is in the plugin's queue.
func (in *Instance) Drain(ctx context.Context) { in.lane.Drain(ctx) }

// Redrawing reports that one of the plugin's views is about to be built.
func (in *Instance) Redrawing() bool { return in.views.Busy() }

// Working counts the pieces of background work that are running, and the waits on services.
func (in *Instance) Working() int { return int(in.working.Load() + in.waiting.Load()) }

// Config returns the plugin's settings.
func (in *Instance) Config() pluginapi.Values { return in.config.get() }

// Close lets the plugin handle the events that it has been sent, runs its
// shutdown functions, and stops it.
func (in *Instance) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), shutdownLimit)
	defer cancel()
	in.lane.Drain(ctx)
	in.mu.Lock()
	shutdown := in.shutdown
	in.shutdown = nil
	in.mu.Unlock()
	for _, f := range slices.Backward(shutdown) {
		_ = in.lane.Do(ctx, "shutting down", f) // a fault is in the journal, and the rest still run
	}
	in.Kill()
}

// Kill stops the plugin without calling into it.
func (in *Instance) Kill() {
	in.mu.Lock()
	held := in.held
	in.held, in.closed = nil, true
	in.mu.Unlock()
	for undo := range held {
		(*undo)()
	}
	in.lane.Close()
	in.Code.Stop()
	if err := in.store.Close(); err != nil {
		in.Journal.Log("the store was not closed cleanly", "error", err)
	}
}

// hold has Kill call undo, unless release has done so first.
func (in *Instance) hold(undo func()) (release func()) {
	in.mu.Lock()
	closed := in.closed
	if !closed {
		in.held[&undo] = struct{}{}
	}
	in.mu.Unlock()
	if closed {
		undo()
	}
	return func() {
		in.mu.Lock()
		delete(in.held, &undo)
		in.mu.Unlock()
		undo()
	}
}
