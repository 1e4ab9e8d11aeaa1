package chat

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"tomo/pluginapi"
)

// An Identity is who an agent is: its declarations, and none of its code or wiring.
type Identity struct {
	Name     string               `json:"name"`
	Prompt   []Part               `json:"prompt"` // the persona, the instructions and the fragments
	Tools    []ToolDeclaration    `json:"tools,omitempty"`
	Controls []pluginapi.ToolSpec `json:"controls,omitempty"`
	Kinds    []string             `json:"content_kinds,omitempty"`
	Skills   []string             `json:"skills,omitzero"`
	Policy   string               `json:"policy"`
	Plugins  []string             `json:"plugins,omitempty"`
	// Spawnable are the agents that it may delegate to.
	Spawnable []string        `json:"spawnable,omitempty"`
	ReadOnly  bool            `json:"read_only,omitempty"`
	Output    json.RawMessage `json:"output,omitempty"`
}

// Hash identifies the whole of an Identity.
func (id Identity) Hash() string {
	data, _ := json.Marshal(id) // its raw parts are the output of json.Marshal
	return hashOf(data)
}

// An Agent is an Identity with the code that stands behind it, and the wiring that
// goes with its plugins. A turn keeps the Agent that it started with.
type Agent struct {
	Identity Identity
	Hash     string // of Identity

	// Owner is set for an internal agent, to the plugin whose tools it may use unasked.
	Owner string

	Policy   pluginapi.Policy
	Tools    []Tool // those of session packs too
	Controls []ControlTool
	// CheckAnswer, which may be nil, reports how an answer departs from Identity.Output.
	CheckAnswer func([]byte) error

	Residents  []Resident
	Intake     []IntakeSource
	Context    []ContextSource
	Transforms []Transform
}

// inherit puts another agent's transforms before a's own.
func (a *Agent) inherit(transforms []Transform) {
	a.Transforms = append(slices.Clip(transforms), without(a.Transforms, func(own Transform) bool {
		return slices.ContainsFunc(transforms, func(t Transform) bool { return t.Plugin == own.Plugin && t.Name == own.Name })
	})...)
}

// A Part is a piece of a request, with who contributed it.
type Part struct {
	Owner string `json:"owner"` // a plugin's id, or the host's word for itself or the character
	Name  string `json:"name"`
	Text  string `json:"text"`
}

// Wiring connects agents to the world without changing who they are.
type Wiring struct {
	// Model is asked before each request, and Rules before each guarded step.
	Model func(context.Context, Purpose) (Model, error)
	Rules func() Rules
	User  User
	// Emit receives each Update, and must not block. Those of one task come one at a
	// time and in order.
	Emit func(Update)
	// Observe receives each event once it is stored, and must not block.
	Observe func(pluginapi.Record)
	Now     func() time.Time
	// Leaving reports that the program is ending, so that a turn which waits for the
	// user or has delegated is left for the next start to resume.
	Leaving func() bool

	Delegation
}

// A User is asked by any task, from any goroutine. Each method returns when ctx ends.
type User interface {
	Approve(context.Context, Approval) Answer
	// Ask returns ErrNoAnswer if the user declines, or is not there.
	Ask(context.Context, pluginapi.Question) (string, error)
}

// A Model is a provider and where it should connect.
type Model struct {
	Provider   pluginapi.Provider
	Connection pluginapi.Connection
	// Patience is how long the server may stay silent.
	Patience time.Duration
	// Window is how many tokens the model can hold.
	Window int
	// Blind says that pictures go to another model.
	Blind bool
	// Notify, which may be nil, hears the provider's notices.
	Notify func(string)
}

// A Purpose is what a model is wanted for. The user may have chosen one for each.
type Purpose string

const (
	ForChat       Purpose = "chat"
	ForVision     Purpose = "vision"     // the rest of a turn in which a picture has come up
	ForBackground Purpose = "background" // plugins' own requests, and internal agents
)
