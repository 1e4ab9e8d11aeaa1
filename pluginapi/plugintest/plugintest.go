// Package plugintest tests a plugin's folder against the real host: the real
// loader, interpreter and kernel, with a scripted model, a clock that the test
// advances and no display.
//
//	func TestEcho(t *testing.T) {
//		h := plugintest.Load(t, ".")
//		h.Script(plugintest.Call("echo", `{"text": "hi"}`), plugintest.Say("Done."))
//		if reply := h.Chat("Say hi."); reply != "Done." {
//			t.Errorf("reply = %q", reply)
//		}
//	}
//
// Every method returns once the plugins have handled all that it caused, so a test
// never sleeps.
//
// The host is a child process: the program that TOMO_PROGRAM names, or else the
// checkout that this package is in, or else the tomo on the PATH. The package
// itself imports only the standard library and pluginapi.
package plugintest

import (
	"errors"
	"path/filepath"
	"strings"
	"time"

	"tomo/pluginapi"
	"tomo/pluginapi/plugintest/wire"
)

// T is the part of *testing.T that a Host uses.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Cleanup(func())
	TempDir() string
}

// Options change how a Host starts.
type Options struct {
	// Config is what the user has set for the plugin.
	Config pluginapi.Values
	// Renderer is the one that the character names. The default is the portrait.
	Renderer string
	// Provider answers in place of the scripted model.
	Provider string
	// With are the folders of other plugins to load.
	With []string
	// Workspace is a folder for agents to work in. The default is none.
	Workspace string
	// Now is when the clock starts. The default is 09:00 UTC on Monday 4 January 2027.
	Now time.Time
}

// A Host is Tomo with the plugin loaded. It stops when the test ends.
type Host struct {
	t       T
	program *program
	setup   wire.Setup
	known   int // faults that the test has asked about
}

// Load starts a host with the plugin in dir. It fails the test if the plugin fails.
func Load(t T, dir string) *Host {
	t.Helper()
	return LoadWith(t, dir, Options{})
}

// LoadWith is Load with options.
func LoadWith(t T, dir string, opts Options) *Host {
	t.Helper()
	h := &Host{t: t, setup: wire.Setup{Home: t.TempDir(), Config: opts.Config, Renderer: opts.Renderer, Provider: opts.Provider, Now: opts.Now, Workspace: opts.Workspace}}
	for _, folder := range append([]string{dir}, opts.With...) {
		absolute, err := filepath.Abs(folder)
		h.check(err)
		h.setup.Dirs = append(h.setup.Dirs, absolute)
	}
	var err error
	h.program, err = startProgram()
	h.check(err)
	t.Cleanup(h.program.stop)
	h.must(wire.Request{Op: wire.Start, Start: h.setup})
	t.Cleanup(h.checkFaults)
	return h
}

func (h *Host) checkFaults() {
	h.t.Helper()
	response, _ := h.program.exchange(wire.Request{Op: wire.Observe}) // a dead host has failed the test already
	if faults := response.Seen.Faults; len(faults) > h.known {
		h.t.Errorf("the plugin has faulted:\n%s", strings.Join(faults[h.known:], "\n"))
	}
	h.known = 0
}

// Faults lists the plugin's panics and missed deadlines. Any that the test has not
// asked for in this way fail it when it ends.
func (h *Host) Faults() []string {
	faults := h.seen().Faults
	h.known = len(faults)
	return faults
}

// Become turns to another character, a copy of the default one with that id.
func (h *Host) Become(character string) {
	h.t.Helper()
	h.must(wire.Request{Op: wire.Become, Name: character})
}

// Restart shuts Tomo down and starts it again, with the same files and clock.
func (h *Host) Restart() {
	h.t.Helper()
	h.checkFaults()
	h.setup.Config = nil
	h.must(wire.Request{Op: wire.Start, Start: h.setup})
}

// A Reply is one answer of the scripted model.
type Reply = wire.Reply

// Say is a reply of text.
func Say(text string) Reply { return Reply{Text: text} }

// Call is a reply that calls a tool with JSON arguments.
func Call(tool, arguments string) Reply {
	return Reply{Calls: []pluginapi.ToolCall{{Name: tool, Arguments: arguments}}}
}

// Fail is a request that fails.
func Fail(message string) Reply { return Reply{Error: message} }

// Script adds to the model's replies. A request with none left fails.
func (h *Host) Script(replies ...Reply) {
	h.t.Helper()
	h.must(wire.Request{Op: wire.Script, Replies: replies})
}

// Approve sets the user's answer when a tool asks first. It starts as yes, which also
// answers a control tool's question with its first choice.
func (h *Host) Approve(allow bool) {
	h.t.Helper()
	h.must(wire.Request{Op: wire.Approve, On: allow})
}

// Chat types a line, and returns the model's reply or a slash command's output. It
// fails the test if that fails.
func (h *Host) Chat(line string) string {
	h.t.Helper()
	return h.must(wire.Request{Op: wire.Submit, Text: line}).Text
}

// TryChat is Chat for a line that may fail.
func (h *Host) TryChat(line string) (string, error) {
	h.t.Helper()
	response, err := h.ask(wire.Request{Op: wire.Submit, Text: line})
	return response.Text, err
}

// Complete returns the lines that are offered for a partly typed command.
func (h *Host) Complete(line string) []string {
	h.t.Helper()
	return h.must(wire.Request{Op: wire.Complete, Text: line}).Texts
}

// CallTool runs a tool with JSON arguments, as the model would.
func (h *Host) CallTool(name, arguments string) (string, error) {
	h.t.Helper()
	response, err := h.ask(wire.Request{Op: wire.CallTool, Name: name, Text: arguments})
	return response.Text, err
}

// Voice has the voice of that name say a text, a sentence at a time, and returns all
// of it as one WAV file.
func (h *Host) Voice(name, text string) ([]byte, error) {
	h.t.Helper()
	response, err := h.ask(wire.Request{Op: wire.Voice, Name: name, Text: text})
	return response.WAV, err
}

// Dictate gives the recognizer of that name a WAV file, as if the user had spoken it,
// and returns the words that they would get.
func (h *Host) Dictate(name string, wav []byte) (string, error) {
	h.t.Helper()
	response, err := h.ask(wire.Request{Op: wire.Dictate, Name: name, WAV: wav})
	return response.Text, err
}

// Emit publishes an event as the host would, to its hooks too.
func (h *Host) Emit(name string, payload pluginapi.Values) {
	h.t.Helper()
	h.must(wire.Request{Op: wire.Emit, Name: name, Payload: payload})
}

// Advance moves the clock on, and fires the timers that fall due, in order.
func (h *Host) Advance(d time.Duration) {
	h.t.Helper()
	h.must(wire.Request{Op: wire.Advance, Duration: d})
}

// Pose sets the scene, but for its Character, Entrance and Elapsed. Any Pokes are one more
// click, and DragX and DragY add to the drag so far. It returns
// the frame that is drawn, without its layers' Pixels. It fails the test if the renderer fails.
func (h *Host) Pose(scene pluginapi.Scene) pluginapi.Frame {
	h.t.Helper()
	return h.must(wire.Request{Op: wire.Pose, Scene: scene}).Frame
}

// Requests lists what the scripted model has been sent.
func (h *Host) Requests() []pluginapi.ModelRequest { return h.seen().Requests }

// Prompt returns the system prompt and the last message of the latest request. That
// message ends with what the context providers said.
func (h *Host) Prompt() string {
	h.t.Helper()
	requests := h.Requests()
	if len(requests) == 0 {
		h.t.Fatalf("the model has had no request")
	}
	last := requests[len(requests)-1]
	return last.System + "\n\n" + last.Messages[len(last.Messages)-1].Text
}

// Replies lists the model's finished replies, the passive ones too.
func (h *Host) Replies() []string { return h.seen().Replies }

// Approvals lists what the user has been asked to allow, such as "Run shell".
func (h *Host) Approvals() []string { return h.seen().Approvals }

// Bubbles lists what plugins have shown.
func (h *Host) Bubbles() []string { return h.seen().Bubbles }

// Notified lists those of the bubbles that were also notifications.
func (h *Host) Notified() []string { return h.seen().Notified }

// Speech lists the sentences that have been spoken. Speech is on.
func (h *Host) Speech() []string { return h.seen().Speech }

// Input returns what a plugin last put in the input.
func (h *Host) Input() string { return h.seen().Input }

// Warnings lists the faults that the user has been told of.
func (h *Host) Warnings() []string { return h.seen().Warnings }

// Events lists the last thousand events, the host's and the plugins' own.
func (h *Host) Events() []pluginapi.Event { return h.seen().Events }

// DataDir returns the plugin's data folder.
func (h *Host) DataDir() string { return h.seen().DataDir }

// Config returns the plugin's settings.
func (h *Host) Config() pluginapi.Values { return h.seen().Config }

// Log returns the plugin's log, as lines of text.
func (h *Host) Log() string { return strings.Join(h.seen().Log, "\n") }

func (h *Host) seen() wire.Seen { return h.must(wire.Request{Op: wire.Observe}).Seen }

func (h *Host) ask(request wire.Request) (wire.Response, error) {
	h.t.Helper()
	response, err := h.program.exchange(request)
	if h.check(err); response.Error != "" {
		return response, errors.New(response.Error)
	}
	return response, nil
}

func (h *Host) must(request wire.Request) wire.Response {
	h.t.Helper()
	response, err := h.ask(request)
	h.check(err)
	return response
}

func (h *Host) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatalf("%v", err)
	}
}
