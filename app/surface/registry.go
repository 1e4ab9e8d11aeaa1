// Package surface describes, in one table, every place that plugins can extend:
// what a valid contribution is, what it collides with, how it is ordered, and how
// calls into it are guarded. The loader reads the table and knows no surface by
// name.
package surface

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"tomo/app/lane"
	"tomo/app/view"
	"tomo/pluginapi"
)

// A Plane says what a surface's contributions are part of.
type Plane string

const (
	Identity Plane = "identity" // who an agent is
	Wiring   Plane = "wiring"   // how an agent is run
	Host     Plane = "host"     // the program around the agents
)

// A Scope says how far a contribution reaches.
type Scope string

const (
	PerAgent Scope = "agent"
	PerHost  Scope = "host"
)

// defaultOrder is the place of a contribution that names none.
const defaultOrder = 100

// A Spec describes one surface. Its name is also the permission that it needs.
type Spec struct {
	Name  pluginapi.Surface
	Plane Plane
	Scope Scope
	// Grants says what the permission allows, to follow "It can".
	Grants string
	// Admit validates a value, and wraps every func in it so that calls go through
	// the owner's lane.
	Admit func(value any, owner Owner) (Entry, error)
}

// An Owner is the plugin that contributes.
type Owner struct {
	ID    string
	Files fs.FS
	Lane  *lane.Lane
	Views *view.Hub
	Log   func(message string, keysAndValues ...any)
}

// An Entry is an admitted contribution.
type Entry struct {
	Surface pluginapi.Surface `json:"surface"`
	Plugin  string            `json:"-"`
	// Name is unique within the plugin and surface.
	Name string `json:"name"`
	// Claim is the collision key: no two plugins may have the same one. It reads
	// as the subject of a sentence, and is empty if there is nothing to claim.
	Claim string `json:"-"`
	// Order sorts entries, lowest first, ahead of plugin and name.
	Order int `json:"-"`
	Value any `json:"-"`
}

// Admitting adapts a typed function to Spec.Admit.
func Admitting[T any](admit func(T, Owner) (Entry, error)) func(any, Owner) (Entry, error) {
	return func(value any, owner Owner) (Entry, error) {
		typed, ok := value.(T)
		if !ok {
			return Entry{}, fmt.Errorf("it is a %T, not a %T", value, typed)
		}
		return admit(typed, owner)
	}
}

// A Registry is a set of surfaces. It never changes; With returns a copy.
type Registry struct{ specs []Spec }

// With returns a registry that has more surfaces.
func (r Registry) With(specs ...Spec) (Registry, error) {
	r.specs = slices.Clone(r.specs)
	for _, spec := range specs {
		if _, taken := r.Spec(spec.Name); taken {
			return Registry{}, fmt.Errorf("the surface %q is already defined", spec.Name)
		}
		r.specs = append(r.specs, spec)
	}
	return r, nil
}

// Spec looks a surface up.
func (r Registry) Spec(name pluginapi.Surface) (Spec, bool) {
	i := slices.IndexFunc(r.specs, func(s Spec) bool { return s.Name == name })
	if i < 0 {
		return Spec{}, false
	}
	return r.specs[i], true
}

// Permissions lists every permission that a manifest may ask for.
func (r Registry) Permissions() []string {
	names := make([]string, len(r.specs))
	for i, s := range r.specs {
		names[i] = string(s.Name)
	}
	return names
}

// Admit checks a contribution against its surface.
func (r Registry) Admit(name pluginapi.Surface, value any, owner Owner) (Entry, error) {
	spec, ok := r.Spec(name)
	if !ok {
		return Entry{}, fmt.Errorf("there is no surface %q", name)
	}
	e, err := spec.Admit(value, owner)
	if err != nil {
		return e, fmt.Errorf("%s %q: %w", name, e.Name, err)
	}
	e.Surface, e.Plugin, e.Order = name, owner.ID, cmp.Or(e.Order, defaultOrder)
	return e, nil
}
