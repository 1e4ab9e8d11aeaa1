package loader

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// A plugin is switched off when it has more than this many of either in strikeWindow.
const (
	mostFaults   = 10
	mostRestarts = 2
	strikeWindow = 5 * time.Minute
)

type strikeKey struct{ plugin, kind string }

// strike counts a mishap, and reports whether there have been too many.
func (l *Loader) strike(p Plugin, kind string, most int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	key, now := strikeKey{p.Key + p.digest, kind}, l.opts.Host.Clock.Now()
	maps.DeleteFunc(l.strikes, func(_ strikeKey, times []time.Time) bool { return now.Sub(times[len(times)-1]) > strikeWindow })
	recent := slices.DeleteFunc(l.strikes[key], func(at time.Time) bool { return now.Sub(at) > strikeWindow })
	if l.strikes[key] = append(recent, now); len(recent) < most {
		return false
	}
	delete(l.strikes, key)
	return true
}

// faulted hears of each of a plugin's panics and missed deadlines.
func (l *Loader) faulted(staged *live, cause error) {
	if l.strike(staged.plugin, "fault", mostFaults) {
		go l.evict(staged, keepsFailing(staged.plugin, cause))
	}
}

// stuck hears of a call that will not end, which only stopping the plugin cures.
func (l *Loader) stuck(staged *live, cause error) {
	if l.strike(staged.plugin, "restart", mostRestarts) {
		l.evict(staged, keepsFailing(staged.plugin, cause))
	} else if l.evict(staged, nil) {
		l.opts.Host.Services.Warn(fmt.Errorf("the plugin %s has been restarted, because %w", staged.plugin.ID(), cause))
	}
}

// unresolved hears that a ref is no good. Whoever needed it may hold l.busy.
func (l *Loader) unresolved(staged *live, cause error) {
	staged.broken.Store(true)
	go l.evict(staged, cause)
}

func keepsFailing(p Plugin, cause error) error {
	return fmt.Errorf("%s keeps failing, and is off until it is saved again, or switched off and on; the last time: %w", p.Place(), cause)
}

// evict stops a plugin, and reports whether it was running. Without a failure it starts again.
func (l *Loader) evict(gone *live, failed error) (running bool) {
	gone.instance.Kill()
	l.busy.Lock()
	if running = slices.Contains(l.running(), gone); running {
		l.withdraw(gone)
	}
	if running && failed != nil {
		l.failures[gone.plugin.Key] = failure{gone.plugin.digest, failed}
	}
	l.busy.Unlock()
	l.Sync()
	return running
}

// Unprotected names a plugin that should be guarding agents, or rewriting their tools'
// results, and is out of action by no choice of the user's.
func (l *Loader) Unprotected() (id string) {
	l.mu.Lock()
	plugins := l.plugins
	l.mu.Unlock()
	choices := l.opts.Settings.Get().Plugins
	for i := range plugins {
		p := &plugins[i]
		choice := choices[p.Key]
		protective := l.opts.Surfaces.Protective
		protects := choice.Protects || !p.garbled && protective(p.Manifest.Permissions) &&
			(p.trusted(choice) || choice.Allowed != nil && protective(choice.Allowed.Permissions))
		enabled := p.State != Disabled && (choice.Enabled == nil || *choice.Enabled)
		if protects && (enabled || choice.Quarantined) {
			if running := l.runningAt(p.Key); running == nil || running.broken.Load() {
				return p.ID()
			}
		}
	}
	return ""
}

// KeepToBuiltins has the loader start nothing else. Call it before the first Sync.
func (l *Loader) KeepToBuiltins() { l.safe = true }
