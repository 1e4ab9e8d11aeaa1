package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"tomo/chat"
	"tomo/pluginapi"
)

// pageReach is how many events a Page has on each side of its middle. A plain turn is four.
const pageReach = 200

// A Line is a step of a task, as people are shown it.
type Line struct {
	// Entry has no Seq if the line tells how the last turn stands.
	chat.Entry
	Kind LineKind
	// Call is the one that a result, a wait or a pending line is about.
	Call pluginapi.ToolCall
	// Speaker is the character or the agent; in a Transcript, it words the whole heading.
	Speaker string
	// Agent is that of a Child which is running.
	Agent string
}

// A LineKind says what a Line is.
type LineKind int

const (
	LineOwn      LineKind = iota // a message of the user's
	LineReply                    // the model's
	LinePrompt                   // a plugin or another task has started the turn
	LineNote                     // for the model, from a plugin or a task
	LineResult                   // of a tool, or of the task that is its Child
	LineQueued                   // a call that has not started
	LineRunning                  // a tool, or the task that is its Child
	LineApproval                 // a call that the user has yet to allow
	LineQuestion                 // that the user has yet to answer
	LineStatus                   // how the last turn has ended; it is an error if Failed
)

// A Page is the lines of some whole turns.
type Page struct {
	Lines []Line
	// It stands for the events from First to Last, out of Len.
	First, Last, Len int
	// Stopped reports that the last of them is a turn which the user has cut short.
	Stopped bool
}

// Page returns the part of a task around a Seq or, for 0, at its end. Its cost does not
// grow with a conversation's length.
func (a *App) Page(task chat.Summary, seq int) (Page, error) {
	log, err := a.openLog(task.ID)
	if err != nil {
		return Page{}, err
	}
	reach := pageReach
	if !task.IsConversation() { // it is one turn, after the event that names its agent
		reach = math.MaxInt
	}
	read, err := chat.ReadPage(log, seq, reach)
	last := read.Last == read.Len
	return Page{
		Lines: a.lines(task, a.forPeople(read.State), last), First: read.First, Last: read.Last, Len: read.Len,
		Stopped: last && read.Unfinished && !read.Turn.Open && read.Failure == "",
	}, err
}

// Picture reads one of a line's pictures.
func (a *App) Picture(task int64, seq int, picture pluginapi.Picture) ([]byte, error) {
	log, err := a.openLog(task)
	if err != nil {
		return nil, err
	}
	parts, err := log.Parts(seq)
	return parts[picture.Hash], err
}

func (a *App) lines(task chat.Summary, state chat.State, last bool) (lines []Line) {
	agent := task.Character
	if who, err := a.shelf.Get(task.Character); !task.IsConversation() {
		agent = state.Identity.Name
	} else if err == nil {
		agent = who.Name
	}
	calls := map[string]pluginapi.ToolCall{}
	for _, e := range state.Entries {
		for _, call := range e.Calls {
			calls[call.ID] = chat.Unwrap(call)
		}
		line := Line{Entry: e, Kind: kindOf(e), Call: calls[e.CallID], Speaker: agent}
		if line.Text = cmp.Or(e.Show, e.Text); line.Kind != LineReply || e.Text != "" || e.Reasoning != "" {
			lines = append(lines, line)
		}
	}
	if last {
		lines = append(lines, standing(state, agent)...)
	}
	return lines
}

func kindOf(e chat.Entry) LineKind {
	switch {
	case e.Note:
		return LineNote
	case e.Source == pluginapi.SourceUser:
		return LineOwn
	case e.Role == pluginapi.RoleUser:
		return LinePrompt
	case e.Role == pluginapi.RoleTool:
		return LineResult
	}
	return LineReply
}

// standing tells what the last turn is waiting for, or how it failed.
func standing(state chat.State, speaker string) (lines []Line) {
	turn := state.Turn
	for _, call := range turn.Pending {
		line := Line{Kind: LineQueued, Call: chat.Unwrap(call), Speaker: speaker}
		if i := slices.IndexFunc(turn.Children, func(c chat.Child) bool { return c.CallID == call.ID }); i >= 0 {
			child := turn.Children[i]
			line.Kind, line.Child, line.Agent, line.Text = LineRunning, child.Task, child.Agent, child.Title
		} else if turn.Running.ID == call.ID {
			line.Kind = LineRunning
		}
		if turn.Open && (turn.Waiting == nil || turn.Waiting.CallID != call.ID || line.Child != 0) {
			lines = append(lines, line)
		}
	}
	if w := turn.Waiting; w != nil {
		line := Line{Kind: LineApproval, Call: pluginapi.ToolCall{ID: w.CallID, Name: w.Tool, Arguments: w.Arguments}, Speaker: speaker}
		if w.Question != nil {
			line.Kind, line.Text = LineQuestion, w.Question.Text
		}
		lines = append(lines, line)
	}
	if state.Failure != "" {
		lines = append(lines, Status(state.Failure, true))
	}
	return lines
}

// Status returns a line of that kind.
func Status(text string, failed bool) Line {
	return Line{Kind: LineStatus, Entry: chat.Entry{Message: pluginapi.Message{Text: text, Failed: failed}}}
}

// Transcript returns all of a task, or for 0 of the current conversation, worded for
// plain text. A line whose Role is the tool's holds no Markdown.
func (a *App) Transcript(id int64) (worded []Line, _ error) {
	task, err := a.Task(id)
	if err != nil {
		return nil, err
	}
	state, err := a.History(task.ID)
	for _, line := range a.lines(task, state, true) {
		if line.Kind == LineQueued || line.Kind == LineRunning && line.Child == 0 || line.Kind == LineReply && line.Text == "" {
			continue
		}
		if line.Speaker, line.Text = line.heading(), line.words(); line.Kind >= LineNote {
			line.Role = pluginapi.RoleTool
		}
		worded = append(worded, line)
	}
	return worded, err
}

func (l Line) heading() string {
	switch l.Kind {
	case LineOwn:
		return "You"
	case LineNote:
		return "Note from " + cmp.Or(l.Plugin, "a task")
	case LineResult:
		return l.resultHeading()
	case LineRunning:
		return fmt.Sprintf("Task %d, for %s", l.Child, l.Agent)
	case LineApproval:
		return "Waiting for your approval"
	case LineQuestion:
		return "Waiting for your answer"
	case LineStatus:
		return "Error"
	}
	switch {
	case l.Source == pluginapi.SourceTask:
		return "Task"
	case l.Kind == LinePrompt:
		return "Plugin"
	case l.Partial:
		return l.Speaker + " (unfinished)"
	case l.Retried:
		return l.Speaker + " (replaced)"
	}
	return l.Speaker
}

func (l Line) resultHeading() string {
	heading := "Tool " + l.Call.Name
	if l.Child != 0 {
		heading = fmt.Sprintf("Task %d", l.Child)
	} else if l.Show == "" {
		heading += " " + l.Call.Arguments
	}
	if l.Failed {
		heading += " failed"
	}
	return heading
}

func (l Line) words() string {
	if l.Kind == LineApproval {
		return l.Call.Name + " " + l.Call.Arguments
	}
	var names []string
	for _, attachment := range l.Attachments() {
		names = append(names, attachment.Name)
	}
	switch {
	case len(names) > 0:
		return strings.TrimLeft(l.Text+"\n(attached: "+strings.Join(names, ", ")+")", "\n")
	case len(l.Pictures) > 0:
		return fmt.Sprintf("%s\n(pictures: %d)", l.Text, len(l.Pictures))
	}
	return l.Text
}

// DescribeStep says what a child is doing, or returns "" if that is of no interest.
func DescribeStep(child chat.Delegated) string {
	switch u := child.Update.(type) {
	case chat.TurnStarted:
		return child.Title
	case chat.ToolStarted:
		return u.Tool.Name + " " + u.Arguments
	case chat.TurnEnded:
		switch {
		case u.Err == nil:
			return "done"
		case errors.Is(u.Err, chat.ErrSuspended):
			return "paused until the next start"
		case errors.Is(u.Err, context.Canceled):
			return "stopped"
		}
		return "failed: " + u.Err.Error()
	}
	return ""
}
