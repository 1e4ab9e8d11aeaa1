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
)

// An Event is something that has happened.
type Event struct {
	Name string
	// Payload is the handler's own copy.
	Payload map[string]any
}

// Events is a plugin's access to the event bus. It needs no permission.
type Events interface {
	// On calls handler for each later event of that name, in the order published,
	// until off is called or the plugin is unloaded.
	On(name string, handler func(Event)) (off func())
}
