package loader

import (
	"fmt"
	"slices"
)

// stopUnwanted stops what should no longer run. A plugin whose edit is broken goes on
// as it was. It returns the plugins that have been stopped to make way for an edit.
func (l *Loader) stopUnwanted(plugins []Plugin) (replaced map[string]Plugin) {
	replaced = map[string]Plugin{}
	for _, running := range l.lastStartedFirst() {
		old := running.plugin
		if i := slices.IndexFunc(plugins, func(p Plugin) bool { return p.Key == old.Key }); i >= 0 {
			p := &plugins[i]
			if p.State == Ready && p.digest == old.digest {
				continue
			}
			if p.State == Ready && l.prepare(p) {
				replaced[p.Key] = old
			} else if p.State == Failed && p.digest != old.digest {
				p.keepRunning()
				continue
			}
		}
		l.withdraw(running)
		running.instance.Close()
	}
	return replaced
}

func (p *Plugin) keepRunning() {
	p.State, p.Err = Running, fmt.Errorf("%w\nthe version before this edit is still running", p.Err)
}

// restore starts again the old version of each plugin whose new one has failed to. The
// old one stops first, so that the new one finds what it saves on shutdown.
func (l *Loader) restore(plugins []Plugin, replaced map[string]Plugin) {
	for i := range plugins {
		p := &plugins[i]
		old, ok := replaced[p.Key]
		if !ok || p.State != Failed {
			continue
		}
		if staged := l.stage(&old); staged != nil {
			l.inits++
			staged.place = l.inits
			l.commit(&old, staged)
		}
		if l.failures[p.Key] = (failure{p.digest, p.Err}); old.State == Running {
			p.keepRunning()
		}
	}
}

// Folders lists the folders on disk in which plugins are looked for, and those that
// links in them lead to.
func (l *Loader) Folders() (dirs []string) {
	for _, source := range l.opts.Sources {
		if source.Dir != "" {
			dirs = append(dirs, absolute(source.Dir))
		}
	}
	for _, p := range l.Plugins() {
		if real := realPath(p.Dir); p.Dir != "" && real != p.Dir {
			dirs = append(dirs, real)
		}
	}
	return dirs
}
