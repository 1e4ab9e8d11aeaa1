// Package modeltest is the host and the server in the providers' tests. Of Tomo it
// imports only pluginapi.
package modeltest

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"tomo/pluginapi"
)

// An Init is a plugin's entry.
type Init = func(*pluginapi.Registry, pluginapi.PluginContext) error

// A Plugin is a loaded provider.
type Plugin struct {
	Provider pluginapi.Provider
	Panel    pluginapi.Panel
	Command  pluginapi.Command
	Settings pluginapi.Values

	t     *testing.T
	init  Init
	store store
}

// Load starts a plugin that has stored nothing.
func Load(t *testing.T, init Init) *Plugin {
	t.Helper()
	return (&Plugin{t: t, init: init, store: store{values: map[string][]byte{}}}).Restart()
}

// Restart starts the plugin again, with its settings and its store.
func (p *Plugin) Restart() *Plugin {
	p.t.Helper()
	reg := pluginapi.NewRegistry(func(_ pluginapi.Surface, v any) {
		switch v := v.(type) {
		case pluginapi.Provider:
			p.Provider = v
		case pluginapi.Panel:
			p.Panel = v
		case pluginapi.Command:
			p.Command = v
		}
	})
	if err := p.init(reg, host{plugin: p}); err != nil {
		p.t.Fatal(err)
	}
	return p
}

// An Outcome is a reply with what was emitted on the way.
type Outcome struct {
	pluginapi.ModelReply
	Streamed pluginapi.Delta
	Deltas   int
}

// Try makes a request.
func (p *Plugin) Try(req pluginapi.ModelRequest) (o Outcome, err error) {
	o.ModelReply, err = p.Provider.Stream(p.t.Context(), req, func(d pluginapi.Delta) {
		o.Streamed.Text += d.Text
		o.Streamed.Reasoning += d.Reasoning
		o.Deltas++
	})
	return o, err
}

// Ask makes a request that must succeed.
func (p *Plugin) Ask(req pluginapi.ModelRequest) Outcome {
	p.t.Helper()
	o, err := p.Try(req)
	if err != nil {
		p.t.Fatal(err)
	}
	return o
}

// WantError asserts that err says part.
func WantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("error %v, want one with %q", err, part)
	}
}

// host offers a provider only what it should need.
type host struct {
	pluginapi.PluginContext
	plugin *Plugin
}

func (h host) OnShutdown(f func())      { h.plugin.t.Cleanup(f) }
func (h host) Config() pluginapi.Values { return h.plugin.Settings }
func (h host) Store() pluginapi.Store   { return h.plugin.store }
func (host) Redraw()                    {}

type store struct {
	pluginapi.Store
	values map[string][]byte
}

func (s store) Get(key string, into any) (bool, error) {
	if data, ok := s.values[key]; ok {
		return true, json.Unmarshal(data, into)
	}
	return false, nil
}

func (s store) Set(key string, value any) (err error) {
	s.values[key], err = json.Marshal(value)
	return err
}

func (s store) Delete(key string) error {
	delete(s.values, key)
	return nil
}

func (s store) Keys(string) ([]string, error)              { return slices.Sorted(maps.Keys(s.values)), nil }
func (s store) Update(f func(pluginapi.Store) error) error { return f(s) }
