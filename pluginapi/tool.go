package pluginapi

import "time"

// Risk says how much harm a tool can do, and so whether the user is asked first.
type Risk string

const (
	RiskLow    Risk = "low"    // runs without asking
	RiskMedium Risk = "medium" // asks first; the default
	RiskHigh   Risk = "high"   // asks first, and says that the risk is high
)

// A Tool is a function that the model can call.
type Tool struct {
	// Name is 1 to 64 letters, digits, underscores and hyphens, and is unique
	// among all plugins.
	Name string
	// Description tells the model what the tool does and when to use it.
	Description string
	// Group gathers related tools in lists. The default is "default".
	Group string
	Risk  Risk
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
}
