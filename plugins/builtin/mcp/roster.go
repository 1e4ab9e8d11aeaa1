package mcp

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/filestamp"
)

// surroundings are what all servers share.
type surroundings struct {
	patience
	host    pluginapi.PluginContext
	dataDir func() string
	changes atomic.Int64 // to what a pack would hold
}

func (s *surroundings) changed()         { s.changes.Add(1) }
func (s *surroundings) records() records { return records(filepath.Join(s.dataDir(), "cache")) }
func (s *surroundings) media() media     { return media(filepath.Join(s.dataDir(), "media")) }

// A roster keeps the servers in step with the user's file and with what plugins contribute.
type roster struct {
	surroundings
	store    func() store
	tethered sync.Once
	retiring sync.WaitGroup

	mu          sync.Mutex
	current     bool        // entries follow from the next three
	version     fs.FileInfo // of the user's file
	contributed []pluginapi.MCPServer
	workspace   string
	saved       object // the user's servers, as they could last be read
	unreadable  error
	entries     []entry // by name; replaced, and never changed
	closed      bool

	pack   pluginapi.Pack
	packed int64 // changes, when pack was made
}

// An entry is a server of the user's or of a plugin's, whether it can be used or not.
type entry struct {
	name   string
	plugin string // empty for the user's
	config config
	err    error

	server *server          // nil if it is off, wrong, or inside its plugin
	tools  []pluginapi.Tool // of one inside its plugin
}

func newRoster(host pluginapi.PluginContext, p patience) *roster {
	r := &roster{surroundings: surroundings{patience: p, host: host, dataDir: sync.OnceValue(host.DataDir)}}
	r.store = sync.OnceValue(func() store { return store(filepath.Join(r.dataDir(), "servers.json")) })
	return r
}

// attach notes what a turn brings, and returns the entries.
func (r *roster) attach(session pluginapi.Session) []entry {
	workspace := ""
	if folders := session.Workspace.Folders; len(folders) > 0 {
		workspace = folders[0]
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if workspace != r.workspace || !slices.EqualFunc(session.Servers, r.contributed, sameContribution) {
		r.workspace, r.contributed, r.current = workspace, slices.Clone(session.Servers), false
		r.host.Redraw()
	}
	r.update()
	return r.entries
}

// sameContribution compares tools by where they are, since funcs cannot be compared and
// those of a plugin that has been reloaded differ in nothing else.
func sameContribution(a, b pluginapi.MCPServer) bool {
	return a.Name == b.Name && a.Plugin == b.Plugin && a.Dir == b.Dir &&
		a.Command == b.Command && slices.Equal(a.Args, b.Args) && maps.Equal(a.Env, b.Env) &&
		a.URL == b.URL && maps.Equal(a.Headers, b.Headers) &&
		len(a.Tools) == len(b.Tools) && (len(a.Tools) == 0 || &a.Tools[0] == &b.Tools[0])
}

// list returns the entries, and why the user's file cannot be read, if it cannot.
func (r *roster) list() ([]entry, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.update()
	return r.entries, r.unreadable
}

// update is called with the lock held.
func (r *roster) update() {
	version := r.store().version()
	if r.closed || r.current && filestamp.Same(version, r.version) {
		return
	}
	r.current, r.version = true, version
	var saved object
	if _, saved, r.unreadable = r.store().read(); r.unreadable == nil {
		r.saved = saved
	}

	var entries []entry
	taken := map[string]bool{}
	for name, data := range r.saved {
		e := entry{name: name}
		e.config, e.err = decodeServer(name, data)
		entries, taken[name] = append(entries, e), !e.config.Disabled
	}
	for _, s := range r.contributed {
		e := contribution(s)
		if taken[s.Name] {
			e.tools, e.err = nil, fmt.Errorf("you have a server named %q too, which is used in its place; to use the plugin's, remove yours or switch it off", s.Name)
		}
		entries = append(entries, e)
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.plugin, b.plugin))
	})
	r.replace(entries)
}

func contribution(s pluginapi.MCPServer) entry {
	e := entry{name: s.Name, plugin: s.Plugin, tools: s.Tools}
	if s.Command != "" {
		e.config = config{Type: overStdio, Command: s.Command, Args: s.Args, Env: s.Env, Cwd: s.Dir}
	} else if s.URL != "" {
		e.config = config{Type: overHTTP, URL: s.URL, Headers: s.Headers}
	}
	return e
}

// replace gives the new entries their servers. One whose config is as it was runs on.
func (r *roster) replace(entries []entry) {
	old := map[string]*server{}
	for _, e := range r.entries {
		if e.server != nil {
			old[e.name] = e.server
		}
	}
	for i, e := range entries {
		if e.err != nil || e.config.Disabled || e.config.Type == "" {
			continue
		}
		literal, workspace := e.plugin != "", ""
		if !literal && e.config.usesWorkspace() {
			workspace = r.workspace
		}
		if s := old[e.name]; s != nil && s.literal == literal && s.workspace == workspace && s.config.key() == e.config.key() {
			entries[i].server = s
			delete(old, e.name)
		} else {
			entries[i].server = newServer(&r.surroundings, e.name, e.config, literal, workspace)
			r.tethered.Do(r.tether)
		}
	}
	for _, s := range old {
		s.end(errRetired)
		r.retiring.Go(s.close)
	}
	r.entries = entries
	r.changed()
}

// tether ends the servers even if the host stops the plugin without a shutdown.
func (r *roster) tether() {
	r.host.Go(func(life context.Context) error {
		context.AfterFunc(life, r.close)
		return nil
	}, nil)
}

// reset stops the named servers and forgets what is known of them.
func (r *roster) reset(names ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.replace(slices.DeleteFunc(slices.Clone(r.entries), func(e entry) bool { return slices.Contains(names, e.name) }))
	r.retiring.Wait()
	for _, name := range names {
		r.records().forget(name)
	}
	r.current = false
	r.host.Redraw()
}

func (r *roster) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	r.replace(nil)
	r.retiring.Wait()
}
