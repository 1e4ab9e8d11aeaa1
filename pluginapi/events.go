package pluginapi

// The events that the host publishes, each with the keys of its payload.
const (
	EventAppStarted          = "app.started"           // character_id, character_name
	EventAppClosing          = "app.closing"           // interrupted_reply
	EventChatMessageReceived = "chat.message.received" // text, character_id
	EventChatMessageSent     = "chat.message.sent"     // text, character_id
	EventLLMRequestStarted   = "llm.request.started"   // model
	EventLLMRequestFinished  = "llm.request.finished"  // model, input_tokens, cached_tokens, output_tokens
	EventLLMRequestFailed    = "llm.request.failed"    // model, error
	EventToolStarted         = "tool.started"          // name, group, risk
	EventToolFinished        = "tool.finished"         // name
	EventToolFailed          = "tool.failed"           // name, error
	EventTTSStarted          = "tts.started"           // text, expression, character_id
	EventTTSFinished         = "tts.finished"          // text, expression, character_id
	EventTTSFailed           = "tts.failed"            // text, expression, character_id, error
	EventCharacterLoaded     = "character.loaded"      // character_id, character_name, previous_character_id
	EventPetClicked          = "pet.clicked"           // x, y, in the character's canvas
	EventPetDragged          = "pet.dragged"           // x, y, on the screen
	EventPetHidden           = "pet.hidden"
	EventPetReopened         = "pet.reopened"
	EventUserIdle            = "user.idle"      // seconds since the user last did anything with Tomo
	EventUserReturned        = "user.returned"  // seconds that they were away
	EventConfigChanged       = "config.changed" // key; sent only to the plugin whose setting the user changed
)

// An Event is something that has happened.
type Event struct {
	Name string
	// Payload is the handler's own copy.
	Payload Values
}

// Events is a plugin's access to the event bus. It needs no permission.
type Events interface {
	// On calls handler for each later event of that name, in the order published,
	// until off is called or the plugin is unloaded. When 1,024 events are waiting
	// for a plugin, further ones are dropped and counted.
	On(name string, handler func(Event)) (off func())
	// Publish sends the event "<the plugin's id>.<name>". The payload is copied as
	// JSON, of 64 KB at most. It may be nil. After a burst of 5,000, a plugin may
	// publish 1,000 events a second.
	Publish(name string, payload Values) error
}

// A Hook is a moment that a plugin can ask for in its manifest. Its handler runs
// just before the handlers of the matching event, with the same payload.
type Hook string

// The hooks, each with the permission that it needs.
const (
	HookAppStart        Hook = "app.start"        // event.app
	HookUserMessage     Hook = "message.user"     // event.message
	HookAIMessage       Hook = "message.ai"       // event.message
	HookTTSStart        Hook = "tts.start"        // event.tts
	HookTTSEnd          Hook = "tts.end"          // event.tts
	HookCharacterLoaded Hook = "character.loaded" // event.character
)

// Surface returns the family that the hook belongs to.
func (h Hook) Surface() Surface {
	switch h {
	case HookUserMessage, HookAIMessage:
		return SurfaceEventMessage
	case HookTTSStart, HookTTSEnd:
		return SurfaceEventTTS
	case HookCharacterLoaded:
		return SurfaceEventCharacter
	}
	return SurfaceEventApp
}

// A HookHandler is what [Registry.Hook] contributes.
type HookHandler struct {
	Hook   Hook
	Handle func(Event)
}
