package cli

import (
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"tomo/app"
	"tomo/chat"
	"tomo/pluginapi"
)

// A terminal is the app.Frontend of every command.
type terminal struct {
	in input
	// keyboard holds a token while a line is being read.
	keyboard chan struct{}
	stop     func() // the turn; nil until there is an app
	// person reports that someone is typing, and can be asked.
	person bool
	// yes approves every tool call, and asJSON prints a turn as one object.
	yes, asJSON bool
	// saved is set when a turn starts, for its message is then in the history.
	saved atomic.Bool
	// attached go with the next message.
	attached []app.Attachment

	mu       sync.Mutex
	out, err *output
	open     *output // the stream whose line is unfinished
	turn     turnReport
	editor   *editor   // nil unless a person is chatting
	offered  string    // what a plugin put in the input before there was one
	borrower *borrower // a question that waits for a line of the chat prompt
	passive  bool      // the turn was started by a plugin
}

// A turnReport is what --json prints for a turn.
type turnReport struct {
	Reply string          `json:"reply"`
	Tools []toolReport    `json:"tools"`
	Usage pluginapi.Usage `json:"usage"`
	Error string          `json:"error,omitempty"`
}

type toolReport struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments,omitempty"`
	Result    string `json:"result"`
	Failed    bool   `json:"failed"`
}

func newTerminal(p Process) *terminal {
	t := &terminal{keyboard: make(chan struct{}, 1), person: isTerminal(p.Stdin), out: &output{w: p.Stdout}, err: &output{w: p.Stderr}}
	t.in = newPipe(p.Stdin, func(prompt string) {
		if t.person {
			t.prompt("%s", prompt)
		}
	})
	return t
}

// edit sends all input and output through an editor.
func (t *terminal) edit(e *editor) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.in, t.editor, t.out.w, t.err.w = e, e, e.Stdout(), e.Stderr()
	if t.offered != "" {
		e.offer(t.offered)
	}
}

func (t *terminal) Show(update chat.Update) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if started, ok := update.(chat.TurnStarted); ok {
		t.passive = started.Source != pluginapi.SourceUser
		t.saved.Store(!t.passive)
	}
	if child, ok := update.(chat.Delegated); ok {
		t.showChild(child)
		return
	}
	if t.asJSON {
		t.report(update)
		return
	}
	if t.passive { // it comes whole, so as not to break up the line that is being typed
		if ended, ok := update.(chat.TurnEnded); ok && ended.Err == nil {
			t.out.printf("%s\n", ended.Reply)
		}
		return
	}
	switch u := update.(type) {
	case chat.TurnStarted:
		if u.Retry {
			t.err.printf("[answering again: %s]\n", brief(u.Text))
		}
	case chat.Streamed:
		t.stream(t.err, u.Reasoning)
		t.stream(t.out, u.Text)
	case chat.RequestEnded, chat.TurnEnded:
		t.endLine()
	case chat.Compacting:
		t.err.printf("[summarising the earlier messages]\n")
	case chat.ToolStarted:
		t.err.printf("[%s %s]\n", u.Tool.Name, brief(u.Arguments))
	case chat.ToolEnded:
		if u.Failed {
			t.err.printf("[%s failed: %s]\n", u.Name, brief(u.Result))
		} else if u.Show != "" {
			t.err.printf("%s\n", u.Show)
		}
	}
}

func (t *terminal) showChild(child chat.Delegated) {
	if step := app.DescribeStep(child); step != "" {
		t.endLine()
		t.err.printf("%s[task %d, %s: %s]\n", strings.Repeat("  ", child.Depth-1), child.Task, child.Agent, brief(step))
	}
}

func (t *terminal) report(update chat.Update) {
	switch u := update.(type) {
	case chat.TurnStarted:
		t.turn = turnReport{Tools: []toolReport{}}
	case chat.RequestEnded:
		t.turn.Usage.Input += u.Reply.Usage.Input
		t.turn.Usage.Cached += u.Reply.Usage.Cached
		t.turn.Usage.Output += u.Reply.Usage.Output
	case chat.ToolEnded:
		t.turn.Tools = append(t.turn.Tools, toolReport{u.Name, u.Arguments, u.Result, u.Failed})
	case chat.TurnEnded:
		if t.turn.Reply = u.Reply; u.Err != nil {
			t.turn.Error = u.Err.Error()
		}
		t.out.json(t.turn)
	}
}

func (t *terminal) stream(to *output, text string) {
	if text == "" {
		return
	}
	if t.open != to {
		t.endLine()
	}
	to.printf("%s", text)
	if t.open = to; strings.HasSuffix(text, "\n") {
		t.open = nil
	}
}

func (t *terminal) endLine() {
	if t.open != nil {
		t.open.printf("\n")
		t.open = nil
	}
}

func (t *terminal) Warn(err error)       { t.note("%v", err) }
func (t *terminal) Changed()             {}
func (t *terminal) ConversationChanged() {}

func (t *terminal) ShowBubble(text string, urgent bool) {
	if t.prompt("(%s)\n", text); urgent && t.person {
		t.mu.Lock()
		defer t.mu.Unlock()
		_, _ = io.WriteString(t.err.w, "\a") // printf drops a bell
	}
}

func (t *terminal) SetInput(text string) {
	t.mu.Lock()
	editor := t.editor
	t.offered = text
	t.mu.Unlock()
	if editor != nil {
		editor.offer(text)
	} else if text != "" {
		t.prompt("(You could say: %s)\n", text)
	}
}

// say prints a command's output.
func (t *terminal) say(text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.asJSON && text != "" {
		t.out.json(turnReport{Reply: text, Tools: []toolReport{}})
		return
	}
	t.stream(t.out, text)
	t.endLine()
}

func (t *terminal) note(format string, args ...any) { t.prompt("tomo: "+format+"\n", args...) }

// prompt writes to standard error, without breaking into a reply that is being
// piped elsewhere.
func (t *terminal) prompt(format string, args ...any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.open != nil {
		t.err.printf("\n")
	}
	t.err.printf(format, args...)
}

// brief fits a text on a line.
func brief(text string) string { return chat.Clip(text, 200) }
