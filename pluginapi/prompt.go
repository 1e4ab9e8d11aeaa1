package pluginapi

import "time"

// A PromptPatch is fixed text in the system prompt. For text that changes, use
// a [ContextProvider], which leaves the model server's prompt cache intact.
type PromptPatch struct {
	ID       string // unique within the plugin
	System   string // follows the character's persona
	Protocol string // follows the rules for how to reply
}

// A ContextProvider adds text at the very end of each request. The text is not
// kept in the conversation. A provider that fails, says nothing or takes more
// than half a second is left out of that request.
type ContextProvider struct {
	ID          string // unique within the plugin
	Description string
	// Order places the text among other providers', lowest first. Zero means 100.
	Order int
	// Budget is the number of tokens past which the text is cut. Zero means 512.
	// All providers together get 4,096.
	Budget int
	// Enabled is asked before each Build. Nil means always.
	Enabled func() bool
	Build   func(ContextRequest) (string, error)
}

// A Source is what started a turn.
type Source string

const (
	SourceUser   Source = "user"   // a message from the user
	SourcePlugin Source = "plugin" // a plugin's request for a passive reply
)

// A ContextRequest describes the request that is being built.
type ContextRequest struct {
	Input  string    // the message that started the turn
	Source Source    // who sent it
	Recent []Message // the last eight messages at most, oldest first
	Step   int       // requests already made in this turn
	Tools  []string  // the names of the tools on offer
	Time   time.Time
}
