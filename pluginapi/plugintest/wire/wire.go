// Package wire is what plugintest and the Tomo program say to each other: a line of
// JSON for each Request, and one for its Response. Plugins have no use for it.
package wire

import (
	"time"

	"tomo/pluginapi"
)

// Command is the hidden command with which the program serves a test.
const Command = "test-host"

// An Op is something that a test has the host do.
type Op string

// The comments say which fields of a Request each Op uses.
const (
	Start    Op = "start"    // Start; again, it restarts
	Script   Op = "script"   // Replies
	Approve  Op = "approve"  // On
	Submit   Op = "submit"   // Text
	Complete Op = "complete" // Text
	CallTool Op = "call"     // Name, Text
	Voice    Op = "voice"    // Name, Text
	Dictate  Op = "dictate"  // Name, WAV
	Emit     Op = "emit"     // Name, Payload
	Advance  Op = "advance"  // Duration
	Look     Op = "look"     // Name
	Act      Op = "act"      // Name, Action
	Pose     Op = "pose"     // Scene
	Become   Op = "become"   // Name
	Observe  Op = "observe"
)

// A Request is one Op.
type Request struct {
	Op         Op
	Name, Text string
	On         bool
	WAV        []byte
	Duration   time.Duration
	Payload    pluginapi.Values
	Replies    []Reply
	Start      Setup
	Action     Action
	Scene      pluginapi.Scene
}

// Setup says how a host starts.
type Setup struct {
	Home      string
	Dirs      []string
	Config    pluginapi.Values // for the plugin in Dirs[0]
	Renderer  string
	Provider  string
	Workspace string
	Now       time.Time
}

// A Reply is one answer of the scripted model.
type Reply struct {
	Text  string
	Calls []pluginapi.ToolCall
	Usage pluginapi.Usage
	Error string
}

// An Action is something done to the element with that Key.
type Action struct {
	Key, Text string
	Number    float64
	On        bool
}

// A Response is the outcome of a Request.
type Response struct {
	Text     string
	Texts    []string
	WAV      []byte
	Error    string
	Elements []Element
	Frame    pluginapi.Frame
	Seen     Seen
}

// An Element is a part of a view.
type Element struct {
	// Kind is the name of its pluginapi type, in lower case.
	Kind    string
	Key, ID string
	// Label, Hint and Error are those of the form field that it is in.
	Label, Hint, Error string
	Text               string
	// Value is an entry's text, a select's choice or an image's path.
	Value                string
	Placeholder, Tooltip string
	Items                []string
	// Number is a slider's or a progress bar's value.
	Number   float64
	On       bool
	Disabled bool
}

// Seen is what has happened since the host started.
type Seen struct {
	Requests  []pluginapi.ModelRequest
	Replies   []string
	Approvals []string // what the user was asked to allow, such as "Run shell"
	Bubbles   []string
	Notified  []string
	Speech    []string
	Input     string
	Warnings  []string
	Config    pluginapi.Values
	Log       []string
	Faults    []string
	Events    []pluginapi.Event
	DataDir   string
}
