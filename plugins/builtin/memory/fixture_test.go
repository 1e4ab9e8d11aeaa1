package memory

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"tomo/pluginapi"
)

// A world is a host, with the plugin registered in it.
type world struct {
	testing.TB
	dir   string
	store *store
	work  sync.WaitGroup

	character string
	window    bool
	curate    bool
	now       time.Time
	bubbles   []string
	said      []pluginapi.Said
	embed     func(context.Context, []string) ([][]float32, error)
	agent     func(ctx context.Context, goal string) error

	handlers map[string]func(pluginapi.Event)
	tools    map[string]pluginapi.Tool
	profile  pluginapi.ContentKind
	intake   pluginapi.ReminderProvider
	command  pluginapi.Command
	panel    pluginapi.Panel
}

func newWorld(t testing.TB) *world { return start(t, t.TempDir(), &store{}) }

// another is a second process, or the same after a restart.
func (w *world) another() *world {
	other := start(w.TB, w.dir, w.store)
	other.embed = w.embed
	return other
}

func start(t testing.TB, dir string, s *store) *world {
	w := &world{
		TB: t, dir: dir, store: s, character: "tomo", window: true, curate: true, now: time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC),
		handlers: map[string]func(pluginapi.Event){}, tools: map[string]pluginapi.Tool{},
	}
	t.Cleanup(w.work.Wait)
	register(pluginapi.NewRegistry(func(_ pluginapi.Surface, value any) {
		switch v := value.(type) {
		case pluginapi.Tool:
			w.tools[v.Name] = v
		case pluginapi.ContentKind:
			w.profile = v
		case pluginapi.ReminderProvider:
			w.intake = v
		case pluginapi.Command:
			w.command = v
		case pluginapi.Panel:
			w.panel = v
		}
	}), w)
	return w
}

func (w *world) Character() string                         { return w.character }
func (w *world) HasWindow() bool                           { return w.window }
func (w *world) DataDir() string                           { return w.dir }
func (w *world) Config() pluginapi.Values                  { return pluginapi.Values{"curate": w.curate} }
func (w *world) Store() pluginapi.Store                    { return w.store }
func (w *world) Events() pluginapi.Events                  { return events{handlers: w.handlers} }
func (w *world) Now() time.Time                            { return w.now }
func (w *world) Log(string, ...any)                        {}
func (w *world) ShowBubble(text string)                    { w.bubbles = append(w.bubbles, text) }
func (w *world) Redraw()                                   {}
func (w *world) Translate(text string, args ...any) string { return fmt.Sprintf(text, args...) }

func (w *world) Go(work func(context.Context) error, _ func(error)) {
	w.work.Go(func() { _ = work(w.Context()) })
}

func (w *world) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	if w.embed == nil {
		return nil, pluginapi.ErrNoEmbeddings
	}
	return w.embed(ctx, texts)
}

func (w *world) Conversations(context.Context) ([]pluginapi.Conversation, error) {
	return []pluginapi.Conversation{{ID: 7, Title: "Good morning", Updated: w.now}}, nil
}

func (w *world) Messages(context.Context, int64) ([]pluginapi.Said, error) { return w.said, nil }

func (w *world) RunAgent(ctx context.Context, agent, goal string) (string, error) {
	return "Done.", w.agent(pluginapi.WithTask(ctx, pluginapi.Task{ID: 99, Agent: agent}), goal)
}

type events struct {
	pluginapi.Events
	handlers map[string]func(pluginapi.Event)
}

func (e events) On(name string, handler func(pluginapi.Event)) func() {
	e.handlers[name] = handler
	return func() {}
}

type store struct {
	pluginapi.Store
	values sync.Map
}

func (s *store) Get(key string, into any) (bool, error) {
	if data, ok := s.values.Load(key); ok {
		return true, json.Unmarshal(data.([]byte), into)
	}
	return false, nil
}

func (s *store) Set(key string, value any) error {
	data, err := json.Marshal(value)
	s.values.Store(key, data)
	return err
}

func (s *store) Update(f func(pluginapi.Store) error) error { return f(s) }

// embedder is a model for which texts are alike if they have a word of the same group.
func embedder(model string, dimensions int, groups ...string) func(context.Context, []string) ([][]float32, error) {
	return func(_ context.Context, texts []string) (vectors [][]float32, _ error) {
		for _, text := range texts {
			v := make([]float32, dimensions)
			add := func(seed string, weight float64) {
				h := fnv.New64a()
				_, _ = h.Write([]byte(model + seed))
				random := rand.New(rand.NewPCG(h.Sum64(), 1))
				for i := range v {
					v[i] += float32(weight * random.NormFloat64())
				}
			}
			add("", 1.5) // some real models find any two texts as alike as this does
			add(text, 1)
			for _, group := range groups {
				for word := range strings.FieldsSeq(group) {
					if strings.Contains(text, word) {
						add(group, 1)
						break
					}
				}
			}
			vectors = append(vectors, v)
		}
		return vectors, nil
	}
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) path(name string) string { return filepath.Join(w.dir, w.character, name) }

func (w *world) write(text string) {
	w.must(os.MkdirAll(w.path(""), 0o700))
	w.must(os.WriteFile(w.path(liveFile), []byte(text), 0o600))
}

func (w *world) read(name string) string {
	text, _ := os.ReadFile(w.path(name))
	return string(text)
}

// callIn returns a tool's result, or its error as text.
func callIn[Args any](ctx context.Context, w *world, tool string, args Args) string {
	return textOf(w.tools["memory_"+tool].Handler.(func(context.Context, Args) (string, error))(ctx, args))
}

func call[Args any](w *world, tool string, args Args) string {
	defer w.work.Wait()
	return callIn(pluginapi.WithTask(w.Context(), pluginapi.Task{ID: 7}), w, tool, args)
}

func textOf(result string, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return result
}

func (w *world) remember(topic, text string) string {
	return call(w, "remember", rememberArgs{Topic: topic, Text: text})
}

func (w *world) run(args string) string { return textOf(w.command.Run(args)) }

func (w *world) recall(task int64, message string) string {
	defer w.work.Wait()
	return textOf(w.intake.Provide(w.Context(), pluginapi.Task{ID: task}, message))
}

// holds asserts all the facts of a file.
func (w *world) holds(name string, want ...string) {
	w.Helper()
	f, err := readFile(w.path(name))
	w.must(err)
	var got []string
	for _, f := range parse(f.text).facts {
		got = append(got, f.String())
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		w.Errorf("%s holds %q, want %q", name, got, want)
	}
}

func (w *world) equal(got, want any) {
	w.Helper()
	if got != want {
		w.Errorf("got  %#v\nwant %#v", got, want)
	}
}
