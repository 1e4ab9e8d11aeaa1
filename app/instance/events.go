package instance

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tomo/pluginapi"
)

const maxPayload = 64_000 // bytes of JSON

type events struct{ in *Instance }

func (e events) On(name string, handler func(pluginapi.Event)) (off func()) {
	if handler == nil {
		panic("Events.On: the handler is nil")
	}
	return e.in.hold(e.in.host.Bus.Subscribe(name, e.in.lane, handler))
}

func (e events) Publish(name string, payload pluginapi.Values) error {
	id := e.in.Manifest.ID
	data, err := json.Marshal(payload)
	switch {
	case name == "":
		return errors.New("the event has no name")
	case slices.Contains([]string{"app", "chat", "llm", "tool", "tts", "character", "pet", "user", "config"}, id):
		return fmt.Errorf("a plugin with the id %q cannot publish, because its events would pass for Tomo's", id)
	case err != nil:
		return fmt.Errorf("the payload cannot be copied as JSON: %w", err)
	case len(data) > maxPayload:
		return fmt.Errorf("the payload is %d bytes, and the limit is %d", len(data), maxPayload)
	case e.in.life.Err() != nil:
		return errors.New("the plugin is no longer running")
	case !e.in.publishRate.AllowN(e.in.host.Clock.Now(), 1):
		return fmt.Errorf("the plugin is publishing more than %v events a second", e.in.publishRate.Limit())
	}
	var copied pluginapi.Values
	if err := json.Unmarshal(data, &copied); err != nil {
		return err
	}
	e.in.host.Bus.Publish(id+"."+strings.TrimPrefix(name, id+"."), copied)
	return nil
}

// Tell sends an event to this plugin alone.
func (in *Instance) Tell(name string, payload pluginapi.Values) {
	in.host.Bus.PublishTo(in.lane, name, payload)
}
