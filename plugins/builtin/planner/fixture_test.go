package planner

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tomo/pluginapi"
)

// A memory is a store whose transactions exclude each other, as the host's do.
type memory struct {
	writing sync.Mutex
	mu      sync.Mutex
	items   map[string][]byte
	fault   error // of every transaction
}

func (m *memory) Get(key string, into any) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if data, ok := m.items[key]; ok {
		return true, json.Unmarshal(data, into)
	}
	return false, nil
}

func (m *memory) Set(key string, value any) (err error) {
	m.items[key], err = json.Marshal(value)
	return err
}

func (m *memory) Delete(key string) error {
	delete(m.items, key)
	return nil
}

func (m *memory) Keys(prefix string) (keys []string, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for key := range m.items {
		if strings.HasPrefix(key, prefix) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys, nil
}

func (m *memory) Update(f func(pluginapi.Store) error) error {
	m.writing.Lock()
	defer m.writing.Unlock()
	if m.fault != nil {
		return m.fault
	}
	tx := &memory{items: maps.Clone(m.items)}
	if err := f(tx); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.items = tx.items
	return nil
}

func (m *memory) ForCharacter() pluginapi.Store { return m }

// A process is a host whose wall clock and zone can move apart from its timers.
type process struct {
	*testing.T
	planner  *planner
	home     string
	store    *memory
	tools    map[string]pluginapi.Tool
	commands map[string]pluginapi.Command

	mu       sync.Mutex
	wall     time.Time
	zone     *time.Location
	uptime   time.Duration
	timers   []*timer
	notified []string
}

type timer struct {
	due time.Duration
	f   func()
}

// start is at 10:00 in New York, on Monday 4 January 2027.
func start(t *testing.T) *process {
	p := &process{T: t, home: t.TempDir(), store: &memory{items: map[string][]byte{}}, wall: time.Date(2027, 1, 4, 15, 0, 0, 0, time.UTC)}
	p.travel("America/New_York")
	return p.another(0)
}

// another starts a process in the same home, some time later.
func (p *process) another(later time.Duration) *process {
	q := &process{T: p.T, home: p.home, store: p.store, wall: p.Now().Add(later), zone: p.zone, tools: map[string]pluginapi.Tool{}, commands: map[string]pluginapi.Command{}}
	q.planner = newPlanner(q)
	q.planner.bell.close() // so that nothing happens but what the test does
	q.planner.register(pluginapi.NewRegistry(func(_ pluginapi.Surface, value any) {
		switch v := value.(type) {
		case pluginapi.Tool:
			q.tools[v.Name] = v
		case pluginapi.Command:
			q.commands[v.Name] = v
		}
	}))
	q.planner.start()
	return q
}

func (p *process) BaseDir() string                           { return p.home }
func (p *process) Store() pluginapi.Store                    { return p.store }
func (p *process) Speak(string, bool)                        {}
func (p *process) Redraw()                                   {}
func (p *process) Translate(text string, args ...any) string { return fmt.Sprintf(text, args...) }
func (p *process) OneShot() bool                             { return false }
func (p *process) HasWindow() bool                           { return false }
func (p *process) Log(message string, details ...any) {
	p.Error(message, details)
}

func (p *process) DataDir() string {
	dir := filepath.Join(p.home, "own")
	p.must(os.MkdirAll(dir, 0o700))
	return dir
}

func (p *process) Now() time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.wall.In(p.zone)
}

func (p *process) Notify(text string) { p.notified = append(p.notified, text) }

func (p *process) After(d time.Duration, f func()) func() {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := &timer{p.uptime + d, f}
	p.timers = append(p.timers, t)
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.timers = slices.DeleteFunc(p.timers, func(other *timer) bool { return other == t })
	}
}

// run lets time pass with the machine awake.
func (p *process) run(d time.Duration) {
	end := p.uptime + d
	for len(p.timers) > 0 && p.timers[0].due <= end {
		p.equal(len(p.timers), 1)
		t := p.timers[0]
		p.wall, p.uptime, p.timers = p.wall.Add(t.due-p.uptime), t.due, nil
		t.f()
	}
	p.wall, p.uptime = p.wall.Add(end-p.uptime), end
}

// jump moves the wall clock alone, as sleep or setting it does.
func (p *process) jump(d time.Duration) { p.wall = p.wall.Add(d) }

func (p *process) travel(name string) {
	var err error
	p.zone, err = time.LoadLocation(name)
	p.must(err)
}

// heard asserts the notifications since the last call.
func (p *process) heard(want ...string) {
	p.Helper()
	p.equal(p.notified, want)
	p.notified = nil
}

func outcome(text string, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return text
}

// do runs a slash command, and asserts texts in its outcome.
func (p *process) do(line string, want ...string) string {
	p.Helper()
	name, args, _ := strings.Cut(line[1:], " ")
	return p.holds(outcome(p.commands[name].Run(args)), want)
}

// call runs a tool, and asserts texts in its outcome.
func (p *process) call(name, arguments string, want ...string) string {
	p.Helper()
	handler := reflect.ValueOf(p.tools[name].Handler)
	args := reflect.New(handler.Type().In(0))
	p.must(json.Unmarshal([]byte(arguments), args.Interface()))
	results := handler.Call([]reflect.Value{args.Elem()})
	err, _ := results[1].Interface().(error)
	return p.holds(outcome(results[0].String(), err), want)
}

func (p *process) holds(got string, want []string) string {
	p.Helper()
	if len(want) == 0 && strings.HasPrefix(got, "error: ") {
		p.Fatal(got)
	}
	for _, text := range want {
		if !strings.Contains(got, text) {
			p.Errorf("want %q in:\n%s", text, got)
		}
	}
	return got
}

func (p *process) equal(got, want any) {
	p.Helper()
	if !reflect.DeepEqual(got, want) {
		p.Errorf("got  %#v\nwant %#v", got, want)
	}
}

func (p *process) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}
