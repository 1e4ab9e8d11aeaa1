package fs

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

// A desk is the plugin, with a chosen folder and another beside it.
type desk struct {
	testing.TB
	folder, outside string
	bounds          pluginapi.Workspace
	config          pluginapi.Values
	exec            func(context.Context, pluginapi.Program, io.Writer) (int, error)
	unload          func()
	tools           map[string]pluginapi.Tool
	residents       map[string]pluginapi.ContentKind
}

type host struct {
	pluginapi.PluginContext
	d *desk
}

func (h host) OnShutdown(f func())      { h.d.unload = f }
func (h host) Config() pluginapi.Values { return h.d.config }
func (h host) Exec(ctx context.Context, p pluginapi.Program, output io.Writer) (int, error) {
	return h.d.exec(ctx, p, output)
}

func newDesk(t testing.TB) *desk {
	d := &desk{TB: t, config: pluginapi.Values{}, tools: map[string]pluginapi.Tool{}, residents: map[string]pluginapi.ContentKind{}}
	top, err := filepath.EvalSymlinks(t.TempDir())
	d.must(err)
	d.folder, d.outside = filepath.Join(top, "工作 folder"), filepath.Join(top, "工作 folder-2")
	d.must(os.Mkdir(d.folder, 0o755))
	d.must(os.Mkdir(d.outside, 0o755))
	d.bounds.Folders = []string{d.folder}
	d.must(Init(pluginapi.NewRegistry(func(_ pluginapi.Surface, value any) {
		switch value := value.(type) {
		case pluginapi.Tool:
			d.tools[value.Name] = value
		case pluginapi.ContentKind:
			d.residents[value.Name] = value
		}
	}), host{d: d}))
	t.Cleanup(d.unload)
	return d
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(d.folder, name)
}

func (d *desk) put(name, text string) {
	d.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	d.must(os.WriteFile(d.path(name), []byte(text), 0o644))
}

func (d *desk) link(name, target string) {
	d.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	if err := os.Symlink(target, d.path(name)); err != nil {
		d.Skip("no symbolic links here:", err)
	}
}

func (d *desk) holds(name, want string) {
	d.Helper()
	if got, err := os.ReadFile(d.path(name)); err != nil || string(got) != want {
		d.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

func (d *desk) within(ctx context.Context) context.Context {
	return pluginapi.WithTask(ctx, pluginapi.Task{Workspace: d.bounds})
}

func (d *desk) review(tool string, args any) (pluginapi.Review, error) {
	arguments, err := json.Marshal(args)
	d.must(err)
	return d.tools[tool].Review(d.within(d.Context()), arguments)
}

// An outcome is what a call came to.
type outcome struct {
	testing.TB
	text string
	err  error
}

func (d *desk) call(tool string, args any) outcome { return d.callIn(d.Context(), tool, args) }

func (d *desk) callIn(ctx context.Context, tool string, args any) outcome {
	results := reflect.ValueOf(d.tools[tool].Handler).Call([]reflect.Value{reflect.ValueOf(d.within(ctx)), reflect.ValueOf(args)})
	err, _ := results[1].Interface().(error)
	if size := results[0].Len(); size > maxResult+1000 {
		d.Errorf("%s returned %d bytes", tool, size)
	}
	return outcome{d.TB, results[0].String(), err}
}

func (o outcome) is(want string) {
	o.Helper()
	if o.err != nil || o.text != want {
		o.Errorf("got %q, error %v; want %q", o.text, o.err, want)
	}
}

func (o outcome) says(texts ...string) {
	o.Helper()
	if o.err != nil {
		o.Fatal(o.err)
	}
	expect.Contains(o, o.text, texts...)
}

func (o outcome) fails(texts ...string) {
	o.Helper()
	if o.err == nil {
		o.Errorf("got %q, want an error with %q", o.text, texts)
		return
	}
	expect.Contains(o, o.err.Error(), texts...)
}
