// Package bus carries events from the host and from plugins to the plugins that
// subscribe. It imports nothing of Tomo but pluginapi.
package bus

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/asaskevich/EventBus"

	"tomo/pluginapi"
)

// topic is the only EventBus topic. EventBus deadlocks when a handler subscribes
// or publishes, and cannot tell two closures apart when unsubscribing, so it has
// one permanent subscriber and Bus keeps the real list.
const topic = "event"

// A Queue runs a subscriber's handlers in order, off the publisher's goroutine.
// Post must not block.
type Queue interface {
	Post(what string, f func())
}

// A Bus is safe to use from any goroutine and from inside its handlers.
type Bus struct {
	events EventBus.Bus

	mu          sync.Mutex
	subscribers map[string][]*subscriber
}

type subscriber struct {
	queue   Queue
	what    string
	handler func(pluginapi.Event)
	off     atomic.Bool
}

// New returns a Bus with no subscribers. overhear, which may be nil, is called with
// every event as it is published.
func New(overhear func(pluginapi.Event)) *Bus {
	b := &Bus{events: EventBus.New(), subscribers: map[string][]*subscriber{}}
	_ = b.events.Subscribe(topic, b.dispatch) // fails only for a value that is not a func
	if overhear != nil {
		_ = b.events.Subscribe(topic, func(e envelope) { overhear(e.Event) })
	}
	return b
}

// Publish queues an event for its subscribers. The payload holds only what JSON
// can, and the publisher must not change it afterwards.
func (b *Bus) Publish(name string, payload map[string]any) {
	b.PublishTo(nil, name, payload)
}

// PublishTo is Publish for the subscribers of one queue, or for nil all of them.
func (b *Bus) PublishTo(queue Queue, name string, payload map[string]any) {
	b.events.Publish(topic, envelope{pluginapi.Event{Name: name, Payload: payload}, queue})
}

type envelope struct {
	pluginapi.Event
	to Queue
}

// Subscribe has queue run handler for each later event of that name. Once off
// has been called, events that are already queued are skipped too.
func (b *Bus) Subscribe(name string, queue Queue, handler func(pluginapi.Event)) (off func()) {
	s := &subscriber{queue: queue, what: "the handler of " + name, handler: handler}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.subscribers[name] = append(b.subscribers[name], s)
	return func() {
		s.off.Store(true)
		b.mu.Lock()
		defer b.mu.Unlock()
		b.subscribers[name] = slices.DeleteFunc(b.subscribers[name], func(other *subscriber) bool { return other == s })
		if len(b.subscribers[name]) == 0 {
			delete(b.subscribers, name)
		}
	}
}

// EventBus holds its lock while this runs, so it only enqueues.
func (b *Bus) dispatch(e envelope) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, s := range b.subscribers[e.Name] {
		if e.to != nil && e.to != s.queue {
			continue
		}
		s.queue.Post(s.what, func() {
			if !s.off.Load() {
				s.handler(pluginapi.Event{Name: e.Name, Payload: Clone(e.Payload)})
			}
		})
	}
}

// Clone makes a deep copy of JSON-like data. It never returns nil.
func Clone(object map[string]any) map[string]any {
	out := make(map[string]any, len(object))
	for key, value := range object {
		out[key] = cloneValue(value)
	}
	return out
}

func cloneValue(value any) any {
	switch v := value.(type) {
	case map[string]any:
		return Clone(v)
	case pluginapi.Values: // as YAML decodes a mapping within one
		return Clone(v)
	case []any:
		out := make([]any, len(v))
		for i := range v {
			out[i] = cloneValue(v[i])
		}
		return out
	}
	return value
}
