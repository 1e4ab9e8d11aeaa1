// Package loader is the one pipeline that every plugin goes through:
//
//	discover, read the manifest, ask consent, resolve the code, run Init into a
//	staging area, check permissions and collisions, commit as a whole.
//
// It learns what can be contributed from a surface.Registry.
package loader

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"

	"tomo/app/instance"
	"tomo/app/interpreter"
	"tomo/app/interpreter/plan"
	"tomo/app/lane"
	"tomo/app/manifest"
	"tomo/app/surface"
)

// A State is where a plugin stands.
type State string

const (
	Ready        State = "enabled" // will start, and has not been tried yet
	Running      State = "running"
	Disabled     State = "disabled"
	NeedsConsent State = "needs consent"
	Failed       State = "failed"
	Skipped      State = "skipped" // a required plugin before it failed
)

// A Plugin is a folder as the loader last saw it.
type Plugin struct {
	// Key is the folder's real path, or for a plugin in the program or in the
	// user's plugins folder its origin and name. The user's choices are kept under it.
	Key    string
	Origin Origin
	Dir    string // empty for a plugin that is part of the program

	Manifest manifest.Manifest
	Reach    []string
	Priority int // the user's, or else the manifest's
	State    State
	Err      error
	// Inherits is another folder with this id, whose data Allow hands over.
	Inherits string

	// Contributions are those that the manifest declares, and all of them once it runs.
	Contributions []surface.Entry
	Stats         lane.Stats
	Log           []instance.Line

	folder  string // its name
	files   fs.FS
	source  *interpreter.Source // nil for a built-in, and where there is no code
	program *plan.Program       // once it has been prepared
	digest  string              // of the manifest and the source
	garbled bool                // its manifest cannot be read
	settled bool
	wanted  bool // it is meant to run
	dropped bool // an example that the user has copied into their own folder
}

// ID is the manifest's id, or the folder's name if that could not be read.
func (p Plugin) ID() string { return cmp.Or(p.Manifest.ID, p.folder) }

// Name is what people call the plugin.
func (p Plugin) Name() string { return cmp.Or(p.Manifest.Name, p.ID()) }

// Place is where the plugin is, for people.
func (p Plugin) Place() string { return cmp.Or(p.Dir, filepath.Join(string(p.Origin), p.folder)) }

// Essential reports that Tomo cannot work without the plugin.
func (p Plugin) Essential() bool { return p.Origin == Builtin && p.Manifest.Required }

// stray reports a folder that may well belong to another program's plugins.
func (p Plugin) stray() bool { return p.Origin == Workdir && errors.Is(p.Err, manifest.ErrMissing) }

func (p *Plugin) fail(err error) { p.State, p.Err = Failed, err }
