package chat

import (
	"context"
	"time"

	"tomo/pluginapi"
)

// An Agent is who answers: its prompt, its tools and its policy. A turn keeps
// the Agent that it started with.
type Agent struct {
	Prompt    []Part // the stable prefix, with the Tools
	Residents []Part // what changes seldom, but changes
	Tools     []Tool
	Context   []ContextSource
	Policy    pluginapi.Policy
}

// A Part is a piece of a request, with who contributed it.
type Part struct {
	Owner string // a plugin's id, or the host's word for itself or the character
	Name  string
	Text  string
}

// Wiring connects an Agent to the world without changing who it is.
type Wiring struct {
	// Model is asked before each request.
	Model func() (Model, error)
	// Approve asks the user whether a risky tool may run.
	Approve func(context.Context, Approval) bool
	// Emit receives each Update, one at a time and in order. It must not block.
	Emit func(Update)
	Now  func() time.Time
}

// A Model is a provider and where it should connect.
type Model struct {
	Provider   pluginapi.Provider
	Connection pluginapi.Connection
	// Patience is how long the server may stay silent.
	Patience time.Duration
}
