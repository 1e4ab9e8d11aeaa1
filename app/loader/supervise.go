package loader

import (
	"fmt"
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
		go l.evict(staged, cause, false)
	}
}

// stuck hears of a call that will not end, which only stopping the plugin cures.
func (l *Loader) stuck(staged *live, cause error) {
	l.evict(staged, cause, !l.strike(staged.plugin, "restart", mostRestarts))
}

func (l *Loader) evict(gone *live, cause error, restart bool) {
	gone.instance.Kill()
	l.busy.Lock()
	p, running := gone.plugin, slices.Contains(l.running(), gone)
	if running {
		l.withdraw(gone)
	}
	if running && !restart {
		l.failures[p.Key] = failure{p.digest, fmt.Errorf("%s keeps failing, and is off until it is saved again, or switched off and on; the last time: %w", p.Place(), cause)}
	}
	l.busy.Unlock()
	if l.Sync(); running && restart {
		l.opts.Host.Services.Warn(fmt.Errorf("the plugin %s has been restarted, because %w", p.ID(), cause))
	}
}

// KeepToBuiltins has the loader start nothing else. Call it before the first Sync.
func (l *Loader) KeepToBuiltins() { l.safe = true }
