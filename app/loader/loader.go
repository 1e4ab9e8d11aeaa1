package loader

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tomo/app/instance"
	"tomo/app/interpreter"
	"tomo/app/settings"
	"tomo/app/surface"
)

// Options configure a Loader.
type Options struct {
	Sources  []Source
	Compiled map[string]any // what the built-ins' entries and refs name
	Surfaces surface.Registry
	Settings *settings.File
	Host     instance.Host
	Version  string
	// Changed is called after a plugin has started or stopped, and after a Sync.
	Changed func()
	// Started hears of each plugin once it has been committed.
	Started func(*instance.Instance)
	// Failed hears once of each failure.
	Failed func(Plugin)
}

// A Loader keeps the running plugins in step with the folders and the settings.
type Loader struct {
	opts     Options
	compiler *interpreter.Compiler

	// busy is held while plugins are started or stopped.
	busy     sync.Mutex
	closed   bool
	safe     bool
	inits    int // how many have succeeded
	failures map[string]failure

	mu       sync.Mutex
	plugins  []Plugin
	live     []*live // in the order that they were committed
	journals map[string]*instance.Journal
	strikes  map[strikeKey][]time.Time
	catalog  surface.Catalog // nil when it is out of date
}

// A live plugin has been committed.
type live struct {
	plugin   Plugin
	instance *instance.Instance
	entries  []surface.Entry
	place    int         // in the order of Init, which a newcomer's commit does not follow
	broken   atomic.Bool // it is about to be evicted
}

// A failure is remembered, so that the same code is not tried again unasked.
type failure struct {
	digest string
	err    error
}

// New returns a loader that has read nothing yet.
func New(opts Options) *Loader {
	return &Loader{
		opts: opts, compiler: interpreter.NewCompiler(),
		failures: map[string]failure{}, journals: map[string]*instance.Journal{}, strikes: map[strikeKey][]time.Time{},
	}
}

// Sync stops the plugins that should no longer run, and starts those that should.
func (l *Loader) Sync() {
	l.busy.Lock()
	defer l.busy.Unlock()
	if l.closed {
		return
	}
	before, plugins := l.Plugins(), l.Scan()
	replaced := l.stopUnwanted(plugins)
	l.startWanted(plugins)
	l.restore(plugins, replaced)
	l.compiler.Rest()
	l.publish(plugins)
	l.recordSettled(plugins)
	l.refreshConsents(plugins)
	for _, p := range plugins {
		told := slices.ContainsFunc(before, func(old Plugin) bool {
			return old.Key == p.Key && fmt.Sprint(old.Err) == fmt.Sprint(p.Err)
		})
		if p.Err != nil && p.State != Disabled && p.State != Skipped && !p.stray() && !told {
			l.opts.Failed(p)
		}
	}
}

// startWanted runs Init in order of priority. A plugin that has never run is
// committed after those that have, so that it cannot displace one of them.
func (l *Loader) startWanted(plugins []Plugin) {
	var halt error
	type newcomer struct {
		*Plugin
		staged *live
	}
	var newcomers []newcomer
	ahead := l.compileAhead(plugins)
	for i := range plugins {
		p := &plugins[i]
		switch {
		case p.State != Ready:
		case l.runningAt(p.Key) != nil:
			p.State = Running
		case halt != nil:
			p.State, p.Err = Skipped, halt
		case l.safe && p.Origin != Builtin:
			p.State, p.Err = Skipped, errors.New("not started, because this is safe mode")
		default:
			if program := ahead[i]; program != nil {
				p.program = <-program
			}
			staged := l.stage(p)
			if staged == nil {
				break
			}
			l.inits++
			if staged.place = l.inits; p.settled {
				l.commit(p, staged)
			} else {
				newcomers = append(newcomers, newcomer{p, staged})
			}
		}
		if halt == nil {
			halt = l.halts(*p)
		}
	}
	halt = nil
	for _, n := range newcomers {
		if halt != nil {
			n.staged.instance.Close()
			n.State, n.Err = Skipped, halt
			continue
		}
		l.commit(n.Plugin, n.staged)
		halt = l.halts(*n.Plugin)
	}
}

// halts says why p stops the loading, if it does. A folder that the user has not
// allowed blocks nothing.
func (l *Loader) halts(p Plugin) error {
	if p.State == Failed && p.Manifest.Required && p.trusted(l.opts.Settings.Get().Plugins[p.Key]) {
		return fmt.Errorf("not started, because the required plugin %q failed", p.ID())
	}
	return nil
}

// recordSettled notes which plugins have run, which of them protect the user, and which
// have lost a collision.
func (l *Loader) recordSettled(plugins []Plugin) {
	choices, changes := l.opts.Settings.Get().Plugins, map[string]settings.Plugin{}
	for _, p := range plugins {
		choice := choices[p.Key]
		if p.Origin != Flag {
			choice.Settled = p.State == Running || p.settled && !isCollision(p.Err)
		}
		if p.State == Running && p.Err == nil {
			choice.Protects = l.opts.Surfaces.Protective(p.Manifest.Permissions)
		}
		if choice != choices[p.Key] && p.Origin != Builtin {
			changes[p.Key] = choice
		}
	}
	if len(changes) == 0 {
		return
	}
	if err := l.opts.Settings.Update(func(s *settings.Settings) {
		for key, change := range changes {
			choice := s.Plugins[key]
			choice.Settled, choice.Protects = change.Settled, change.Protects
			s.Plugins[key] = choice
		}
	}); err != nil {
		l.opts.Host.Log.Warn("the plugins that have run were not recorded", "error", err)
	}
}

// refreshConsents follows edits to required and priority, which do not ask again.
func (l *Loader) refreshConsents(plugins []Plugin) {
	for _, p := range plugins {
		m, known := p.Manifest, l.opts.Settings.Get().Plugins[p.Key].Allowed
		if !p.wanted || known == nil || known.Required == m.Required && known.Priority == m.Priority {
			continue
		}
		if err := l.opts.Settings.Update(func(s *settings.Settings) {
			if c := s.Plugins[p.Key].Allowed; c != nil {
				c.Required, c.Priority = m.Required, m.Priority
			}
		}); err != nil {
			l.opts.Host.Log.Warn("a change to a manifest was not recorded", "plugin", p.ID(), "error", err)
		}
	}
}

// Close shuts the plugins down, the last to start first.
func (l *Loader) Close() {
	l.busy.Lock()
	defer l.busy.Unlock()
	l.closed = true
	for _, running := range l.lastStartedFirst() {
		running.instance.Close()
	}
}

// Catalog returns what the running plugins contribute.
func (l *Loader) Catalog() surface.Catalog {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.catalog == nil {
		var entries []surface.Entry
		for _, running := range l.live {
			entries = append(entries, running.entries...)
		}
		l.catalog = surface.Merge(entries)
	}
	return l.catalog
}

// IDs lists those of all plugins, as of the last Sync.
func (l *Loader) IDs() []string { return l.each(Plugin.ID) }

// Dirs lists their folders on disk.
func (l *Loader) Dirs() []string { return l.each(func(p Plugin) string { return p.Dir }) }

func (l *Loader) each(pick func(Plugin) string) (picked []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, p := range l.plugins {
		if text := pick(p); text != "" && !p.stray() {
			picked = append(picked, text)
		}
	}
	return picked
}

// Plugins lists the plugins as of the last Sync.
func (l *Loader) Plugins() []Plugin {
	l.mu.Lock()
	plugins := slices.Clone(l.plugins)
	l.mu.Unlock()
	for i := range plugins {
		p := &plugins[i]
		p.Log = l.journal(*p).Lines()
		if running := l.runningAt(p.Key); running != nil {
			p.Contributions, p.Stats = running.entries, running.instance.Stats()
		}
	}
	return plugins
}

// Instances lists the running plugins, in the order that they started.
func (l *Loader) Instances() (instances []*instance.Instance) {
	for _, running := range l.running() {
		instances = append(instances, running.instance)
	}
	return instances
}

func (l *Loader) journal(p Plugin) *instance.Journal {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.journals[p.Key] == nil {
		l.journals[p.Key] = l.opts.Host.NewJournal(p.ID())
	}
	return l.journals[p.Key]
}

func (l *Loader) running() []*live {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.live
}

func (l *Loader) lastStartedFirst() []*live {
	return slices.SortedFunc(slices.Values(l.running()), func(a, b *live) int { return cmp.Compare(b.place, a.place) })
}

func (l *Loader) runningAt(key string) *live {
	for _, running := range l.running() {
		if running.plugin.Key == key {
			return running
		}
	}
	return nil
}

func (l *Loader) withdraw(gone *live) {
	l.setRunning(slices.DeleteFunc(slices.Clone(l.running()), func(other *live) bool { return other == gone }))
}

func (l *Loader) setRunning(running []*live) {
	l.mu.Lock()
	l.live, l.catalog = running, nil
	l.mu.Unlock()
	l.opts.Changed()
}

func (l *Loader) publish(plugins []Plugin) {
	l.mu.Lock()
	l.plugins = plugins
	l.mu.Unlock()
	l.opts.Changed()
}
