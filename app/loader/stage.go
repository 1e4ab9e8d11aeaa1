package loader

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tomo/app/instance"
	"tomo/app/manifest"
	"tomo/app/surface"
)

// prepare checks and lowers a plugin's source. It reports false, with p failed, if that
// is wrong or this version was the last to be tried, and failed.
func (l *Loader) prepare(p *Plugin) bool {
	if before, ok := l.failures[p.Key]; ok && before.digest == p.digest {
		p.fail(before.err)
		return false
	}
	delete(l.failures, p.Key) // an edit that is undone is a save like any other
	if p.source != nil && p.program == nil {
		var err error
		if p.program, err = l.compile(*p); err != nil {
			l.failures[p.Key] = failure{p.digest, err}
			p.fail(err)
		}
	}
	return p.State != Failed
}

// stage runs a plugin's Init and checks what it registered. It returns nil, with
// p failed, if anything is wrong.
func (l *Loader) stage(p *Plugin) *live {
	if !l.prepare(p) {
		return nil
	}
	journal, staged := l.journal(*p), &live{plugin: *p}
	faulted := func(cause error) {
		journal.Fault(cause)
		l.faulted(staged, cause)
	}
	var code instance.Code = compiled{p.Manifest, l.opts.Compiled}
	if p.source != nil {
		code = interpreted{refs(p.Manifest), p.program, l.compiler.NewMachine(journal, func(cause error) {
			faulted(cause)
			staged.instance.Fail(cause)
		})}
	}
	staged.instance = instance.New(l.opts.Host, instance.Plugin{
		Manifest: p.Manifest, Files: p.files, Dir: p.Dir, Code: code, Journal: journal,
		Faulted: faulted, Stuck: func(cause error) { l.stuck(staged, cause) },
	})
	contributions, err := staged.instance.Start()
	if err == nil {
		staged.entries, err = l.admit(staged, contributions)
	}
	if err != nil {
		staged.instance.Close()
		if !strings.Contains(err.Error(), p.Place()) {
			err = fmt.Errorf("%s: %w", p.Place(), err)
		}
		l.failures[p.Key] = failure{p.digest, err}
		p.fail(err)
		return nil
	}
	return staged
}

// admit checks what the manifest declares and what Init has registered, together.
func (l *Loader) admit(staged *live, contributions []instance.Contribution) ([]surface.Entry, error) {
	m, owner := staged.plugin.Manifest, staged.instance.Owner()
	entries, err := declare(l.opts.Surfaces, m, owner)
	if err != nil {
		return nil, err
	}
	for i, c := range m.Contributions {
		if c.Ref != "" {
			entries[i] = l.opts.Surfaces.Bind(entries[i], owner,
				func() (any, error) { return staged.instance.Resolve(c.Ref) },
				func(err error) { l.unresolved(staged, m.ErrorIn(i, "ref", err)) })
		}
	}
	for _, c := range contributions {
		e, err := l.opts.Surfaces.Admit(c.Surface, c.Value, owner)
		if err != nil {
			return nil, m.Errorf("entry", "%v", err)
		}
		entries = append(entries, e)
	}
	return entries, checkEntries(m, entries)
}

// declare returns an entry for each of the manifest's contributions, in order.
func declare(surfaces surface.Registry, m manifest.Manifest, owner surface.Owner) (entries []surface.Entry, err error) {
	for i, c := range m.Contributions {
		e, err := surfaces.Declare(c, owner)
		if err != nil {
			return nil, m.ErrorIn(i, "", err)
		}
		entries = append(entries, e)
	}
	return entries, checkEntries(m, entries)
}

// checkEntries refuses what a plugin has twice, or has no permission for.
func checkEntries(m manifest.Manifest, entries []surface.Entry) error {
	var missing []string
	seen := map[[2]string]bool{}
	for _, e := range entries {
		for _, key := range [][2]string{{string(e.Surface), e.Name}, {"", e.Claim}} {
			if seen[key] && key[1] != "" {
				return m.Errorf("entry", "%s %q is registered twice", e.Surface, e.Name)
			}
			seen[key] = true
		}
		if needed := string(e.Surface); !slices.Contains(m.Permissions, needed) && !slices.Contains(missing, needed) {
			missing = append(missing, needed)
		}
	}
	if len(missing) > 0 {
		return m.Errorf("permissions", `plugin %q lacks the permission "%s"; write "permissions: [%s]"`,
			m.ID, strings.Join(missing, `" and "`), strings.Join(slices.Concat(m.Permissions, missing), ", "))
	}
	return nil
}

// commit puts all of a staged plugin into effect, or none of it.
func (l *Loader) commit(p *Plugin, staged *live) {
	if err := l.collide(staged); err != nil {
		staged.instance.Close()
		p.fail(err)
		return
	}
	p.State = Running
	l.setRunning(append(slices.Clip(l.running()), staged))
	l.opts.Started(staged.instance)
}

// A collision is not remembered as a failure: it ends when the other plugin does.
type collision struct{ error }

func collisionOf(p, holder Plugin, claim string) collision {
	return collision{p.Manifest.Errorf("id", "plugin %q offers %s, which plugin %q (%s) already provides; rename one, or disable %[3]q",
		p.ID(), claim, holder.ID(), holder.Place())}
}

func isCollision(err error) bool { return errors.As(err, new(collision)) }

func (l *Loader) collide(staged *live) error {
	claims := map[string]bool{}
	for _, e := range staged.entries {
		claims[e.Claim] = e.Claim != ""
	}
	for _, other := range l.running() {
		for _, e := range other.entries {
			if claims[e.Claim] {
				return collisionOf(staged.plugin, other.plugin, e.Claim)
			}
		}
	}
	return nil
}
