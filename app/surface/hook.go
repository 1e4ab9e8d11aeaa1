package surface

import (
	"errors"

	"tomo/app/bus"
	"tomo/pluginapi"
)

// A Hook queues a call of its handler.
type Hook func(payload pluginapi.Values)

// HookFor returns the hook that runs ahead of an event, or "".
func HookFor(event string) pluginapi.Hook {
	switch event {
	case pluginapi.EventAppStarted:
		return pluginapi.HookAppStart
	case pluginapi.EventChatMessageReceived:
		return pluginapi.HookUserMessage
	case pluginapi.EventChatMessageSent:
		return pluginapi.HookAIMessage
	case pluginapi.EventTTSStarted:
		return pluginapi.HookTTSStart
	case pluginapi.EventTTSFinished:
		return pluginapi.HookTTSEnd
	case pluginapi.EventCharacterLoaded:
		return pluginapi.HookCharacterLoaded
	}
	return ""
}

func admitHook(h pluginapi.HookHandler, owner Owner) (Entry, error) {
	name := string(h.Hook)
	e := Entry{Name: name, Value: Hook(func(payload pluginapi.Values) {
		owner.Lane.Post("the hook "+name, func() { h.Handle(pluginapi.Event{Name: name, Payload: bus.Clone(payload)}) })
	})}
	switch {
	case h.Hook != pluginapi.HookAppStart && h.Hook.Surface() == pluginapi.SurfaceEventApp:
		return e, errors.New("there is no such hook; use one of pluginapi's Hook constants, or ctx.Events().On for an event")
	case h.Handle == nil:
		return e, errors.New("its handler is nil")
	}
	return e, nil
}
