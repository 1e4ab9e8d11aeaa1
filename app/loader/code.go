package loader

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"tomo/app/interpreter"
	"tomo/app/interpreter/plan"
	"tomo/app/manifest"
)

// refs lists what a manifest names in the code: its entry, if it has one, and then the rest.
func refs(m manifest.Manifest) []manifest.Ref {
	all := []manifest.Ref{m.Entry}
	for _, c := range m.Contributions {
		all = append(all, c.Ref)
	}
	return slices.DeleteFunc(all, func(r manifest.Ref) bool { return r == "" })
}

// compiled is a built-in's code.
type compiled struct {
	manifest manifest.Manifest
	table    map[string]any
}

func (c compiled) Load() (map[manifest.Ref]any, error) {
	exports := map[manifest.Ref]any{}
	for _, ref := range refs(c.manifest) {
		if exports[ref] = c.table[string(ref)]; exports[ref] == nil {
			return nil, c.manifest.Errorf("entry", "%s is not compiled into this program", ref)
		}
	}
	return exports, nil
}

func (compiled) Explain(recovered any) error { return fmt.Errorf("panic: %v", recovered) }
func (compiled) AwaitFault()                 {}
func (compiled) Stop()                       {}

// interpreted is any other plugin's code.
type interpreted struct {
	refs    []manifest.Ref
	program *plan.Program
	*interpreter.Machine
}

func (i interpreted) Load() (map[manifest.Ref]any, error) {
	values, err := i.Machine.Load(i.program)
	exports := map[manifest.Ref]any{}
	for n, value := range values {
		exports[i.refs[n]] = value
	}
	return exports, err
}

// compile checks and lowers a plugin's source. It runs none of it.
func (l *Loader) compile(p Plugin) (*plan.Program, error) {
	m, declaredAt := p.Manifest, map[interpreter.Export]int{}
	var exports []interpreter.Export
	if _, name := m.Entry.Split(); m.Entry != "" {
		exports = append(exports, interpreter.Export{Name: name})
	}
	for i, c := range m.Contributions {
		if _, name := c.Ref.Split(); c.Ref != "" {
			spec, _ := l.opts.Surfaces.Spec(c.Surface)
			export := interpreter.Export{Name: name, Type: spec.Validator.Type.String()}
			exports, declaredAt[export] = append(exports, export), i
		}
	}
	program, err := l.compiler.Compile(p.source, p.ID(), exports...)
	if wrong, ok := errors.AsType[interpreter.ExportError](err); ok && wrong.Export.Type == "" {
		err = m.Errorf("entry", "%v", err)
	} else if ok {
		err = m.ErrorIn(declaredAt[wrong.Export], "ref", err)
	}
	return program, err
}

// compileAhead has a command's plugins compiled, in order, while the earlier ones start. One
// that does not compile gets nil. A window has a better use for the other core: opening.
func (l *Loader) compileAhead(plugins []Plugin) []chan *plan.Program {
	programs := make([]chan *plan.Program, len(plugins))
	var jobs []func()
	for i, p := range plugins {
		if p.State == Ready && p.source != nil && l.runningAt(p.Key) == nil && !l.safe && l.opts.Host.Services.OneShot() {
			programs[i] = make(chan *plan.Program, 1)
			jobs = append(jobs, func() {
				program, err := l.compile(p)
				if err != nil {
					program = nil
				}
				programs[i] <- program
			})
		}
	}
	go func() {
		for _, job := range jobs {
			job()
		}
	}()
	return programs
}

// Check reads one folder and checks its manifest and source, running no code.
func (l *Loader) Check(dir string) Plugin {
	p := onDisk(Flag, dir)
	if p.read(l.manifestHost(), l.opts.Surfaces); p.Err == nil && p.source != nil {
		if _, err := l.compile(p); err != nil {
			p.fail(err)
		}
	}
	for i, c := range p.Manifest.Contributions {
		if _, err := fs.Stat(p.files, cmp.Or(c.Path, ".")); err != nil && p.Err == nil {
			p.fail(p.Manifest.ErrorIn(i, "path", fmt.Errorf("the plugin has no folder %q", c.Path)))
		}
	}
	return p
}
