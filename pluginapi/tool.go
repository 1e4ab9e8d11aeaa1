package pluginapi

import (
	"context"
	"encoding/json"
	"time"
)

// Risk says how much harm a tool can do, and so whether the user is asked first.
type Risk string

const (
	RiskLow    Risk = "low"    // runs without asking
	RiskMedium Risk = "medium" // asks first; the default
	RiskHigh   Risk = "high"   // asks first, and says that the risk is high
)

// An Effect says what a tool does to the world. Most tools leave it unset.
type Effect string

const (
	EffectRead Effect = "read" // changes nothing, so read-only agents have it
	EffectEdit Effect = "edit" // changes files in the workspace, which accept-edits mode allows
)

// A Tool is a function that the model can call.
type Tool struct {
	// Name is 1 to 64 letters, digits, underscores and hyphens, and is unique
	// among all plugins.
	Name string
	// Description tells the model what the tool does and when to use it.
	Description string
	// Group gathers related tools in lists. The default is "default".
	Group  string
	Risk   Risk
	Effect Effect
	// Deferred keeps a rarely used tool's schema out of requests until the model
	// looks it up.
	Deferred bool
	// Parameters is the JSON Schema of the arguments. When it is nil, the schema
	// is derived from the handler's struct.
	Parameters map[string]any
	// Handler is a function of the form
	//
	//	func([context.Context,] [Args]) ([Result,] [error])
	//
	// Args is a struct, or a map[string]any if Parameters is set. A field's json
	// tag names it, omitempty makes it optional, and its jsonschema tag describes
	// it. Arguments are checked against the schema before the call.
	//
	// A string Result goes to the model as it is, and any other as JSON. An error
	// goes to the model too, so word it for the model to act on.
	Handler any
	// Timeout is the deadline of one call. The default is one minute.
	Timeout time.Duration
	// Review, which may be nil, looks at a call before it is approved, and must change
	// nothing. Its error fails the call without troubling the user.
	Review func(ctx context.Context, arguments json.RawMessage) (Review, error)
}

// A Review is what a tool has to say of one call.
type Review struct {
	// Risk, if it is set, decides in place of the tool's whether the user is asked. A
	// turn that the user did not start needs both to be low.
	Risk Risk
	// Preview is shown with the arguments: a diff, say.
	Preview string
	// Scope narrows an answer of "always" to the calls with the same Scope, such as
	// one command. It is shown to the user.
	Scope string
	// Once keeps "always" from being offered or honoured.
	Once bool
	// Personal is Once in every mode, bypass too. It is for a call that discloses what
	// the user may not have in mind, such as their screen.
	Personal bool
}
