package memory

import (
	"slices"

	"tomo/chat"
)

func (l *log) Len() (int, error) {
	events, err := l.Since(0)
	return len(events), err
}

func (l *log) Between(after, last int) ([]chat.Event, error) {
	events, err := l.Since(after)
	return slices.DeleteFunc(events, func(e chat.Event) bool { return e.Seq > last }), err
}

func (l *log) Rewinds() ([]chat.Event, error) {
	events, err := l.Since(0)
	return slices.DeleteFunc(events, func(e chat.Event) bool { return e.Kind != chat.EventRewound }), err
}
