package pluginapi

import (
	"context"
	"encoding/json"
	"errors"
)

var (
	// ErrOverflow is wrapped by a provider's error when the request is too long for
	// the model. The host then shortens the conversation and asks again.
	ErrOverflow = errors.New("the conversation is too long for the model")
	// ErrNoEmbeddings reports that the provider has none, or no model is chosen for them.
	ErrNoEmbeddings = errors.New("no model for embeddings is connected")
)

// A Provider speaks one model server's protocol. Its errors are shown to the
// user, so they should say in plain words what went wrong and what to try.
type Provider struct {
	// Name is what the settings and TOMO_PROVIDER call it.
	Name  string
	Title string
	// Stream makes one request. It calls emit with each piece of the reply as it
	// arrives, and returns the whole. The host cancels ctx when the user stops
	// the reply or when emit has not been called for too long; an empty Delta
	// shows that the server is still at work.
	Stream func(ctx context.Context, req ModelRequest, emit func(Delta)) (ModelReply, error)
	// Models lists what the server offers. It may be nil.
	Models func(ctx context.Context, conn Connection) ([]string, error)
	// Embed returns a vector for each text. It may be nil.
	Embed func(ctx context.Context, conn Connection, texts []string) ([][]float32, error)
	// Presets are the services that the settings offer for this protocol.
	Presets []Preset
	// Launch, in place of Stream, makes a provider of a server that the plugin runs. It is
	// called before each use, starts the server if need be, and has ten minutes.
	Launch func(ctx context.Context, model string) (Endpoint, error)
}

// A Preset fills in the settings for a known service.
type Preset struct {
	Name, BaseURL string
	// KeyVariable is where other programs look for its key, if it needs one.
	KeyVariable string
}

// An Endpoint is a model, and the provider that speaks to it.
type Endpoint struct {
	Provider               string
	BaseURL, APIKey, Model string
	Window                 int // in tokens; zero if it is not known
}

// A Connection says where a model is.
type Connection struct {
	BaseURL string
	APIKey  string // may be empty
	Model   string // may be empty, for a server that has only one
	// Proxy is the address of the user's, in place of the environment's. It may be empty.
	Proxy string
}

// A ModelRequest is everything that the model is given. In a conversation, the last
// message ends in a <context> block, with the time and what context providers have said.
type ModelRequest struct {
	Connection Connection
	System     string
	Tools      []ToolSpec
	Messages   []Message
}

// A ToolSpec is a tool as the model sees it.
type ToolSpec struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// A Delta is the next piece of a reply.
type Delta struct {
	Text      string
	Reasoning string
}

// A ModelReply is a finished reply.
type ModelReply struct {
	Message Message
	// Truncated reports that the model ran out of room before it had finished.
	Truncated bool
	Usage     Usage
	// Notice tells the user of something that the provider has had to do without.
	Notice string
}

// Usage counts the tokens of one request, as the server reported them.
type Usage struct {
	Input  int `json:"input"`
	Cached int `json:"cached"` // the part of Input that came from the prompt cache
	Output int `json:"output"`
}
