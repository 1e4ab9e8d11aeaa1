// Package memory keeps what each character knows of the user, as Markdown, and brings
// it up when it bears on a message. Of Tomo it may import only pluginapi and the
// built-ins' internals.
package memory

import (
	"context"
	"path/filepath"
	"sync"
	"time"

	"tomo/pluginapi"
)

// A host is what the plugin needs of Tomo.
type host interface {
	Character() string
	HasWindow() bool
	DataDir() string
	Config() pluginapi.Values
	Store() pluginapi.Store
	Events() pluginapi.Events
	Now() time.Time
	Go(work func(context.Context) error, done func(error))
	Log(message string, keysAndValues ...any)
	ShowBubble(text string)
	Redraw()
	Translate(text string, args ...any) string

	Embed(ctx context.Context, texts []string) ([][]float32, error)
	Conversations(ctx context.Context) ([]pluginapi.Conversation, error)
	Messages(ctx context.Context, task int64) ([]pluginapi.Said, error)
	RunAgent(ctx context.Context, agent, goal string) (string, error)
}

// A library has a shelf for each character.
type library struct {
	host host

	mu      sync.Mutex
	shelves map[string]*shelf
}

func (l *library) current() *shelf {
	character := l.host.Character()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.shelves[character] == nil {
		l.shelves[character] = &shelf{host: l.host, character: character, dir: filepath.Join(l.host.DataDir(), character)}
	}
	return l.shelves[character]
}

// Init registers the tools, the profile, recall, the curator, the page and /memory.
func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	register(reg, ctx)
	return nil
}

func register(reg *pluginapi.Registry, h host) {
	l := &library{host: h, shelves: map[string]*shelf{}}
	c := &curator{library: l}
	for _, tool := range (tools{c.shelfFor}).declare() {
		reg.Tool(tool)
	}
	r := &recaller{host: h, shelfFor: c.shelfFor}
	reg.ContentKind(pluginapi.ContentKind{Name: "memory", Render: r.profile})
	reg.ReminderProvider(pluginapi.ReminderProvider{Name: "memory", Provide: r.recall})
	reg.Agent(c.declare())
	reg.Command(command{l}.declare())
	reg.SettingsPanel(pluginapi.Panel{ID: "memory", Title: "Memory", Page: pluginapi.PageMemory, Build: (&page{library: l}).build})

	h.Events().On(pluginapi.EventUserIdle, func(pluginapi.Event) { c.start() })
	h.Events().On(pluginapi.EventUserReturned, func(pluginapi.Event) { c.stop() })
	h.Events().On(pluginapi.EventConfigChanged, func(pluginapi.Event) { c.stop() })
	h.Events().On(pluginapi.EventCharacterLoaded, func(pluginapi.Event) { h.Redraw() })
}
