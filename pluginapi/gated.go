package pluginapi

import (
	"context"
	"errors"
	"io"
	"time"
)

// The permissions of the [Gated] services.
const (
	PermissionModel       = "model"
	PermissionModelChoose = "model.choose"
	PermissionHistory     = "history"
	PermissionAgentRun    = "agent.run"
	PermissionToolCall    = "tool.call"
	PermissionExec        = "exec"
	PermissionScreen      = "screen"
)

// ErrNotPermitted reports the use of a service that the manifest does not ask for.
var ErrNotPermitted = errors.New("the manifest lacks a permission")

// Gated are the services that each need a permission. They cannot be used from Init.
//
// While a handler waits on one, the plugin's other calls run, and the handler's own
// deadline stands still unless it was given a context. A plugin may wait on 64 at once.
//
// RunAgent and CallTool act for the user when they are used from a command, or from a
// tool in the user's turn. Otherwise only low-risk tools run.
type Gated interface {
	// Complete asks the user's model for background work, outside any conversation. The host fills in the
	// Connection. It needs [PermissionModel].
	Complete(ctx context.Context, req ModelRequest) (ModelReply, error)
	// Embed returns a vector for each text, or [ErrNoEmbeddings]. It needs [PermissionModel].
	Embed(ctx context.Context, texts []string) ([][]float32, error)
	// Remark is a passive reply for a chance moment, and reports whether the character
	// spoke. Nothing is shown until the model has finished. If it answers [Pass], fails,
	// or the user starts to write, the conversation is left as it was. It has the limits
	// and errors of [Services.RequestReply], waits for no turn, and needs [PermissionModel].
	Remark(ctx context.Context, r Remark) (spoke bool, err error)
	// ChooseModel makes a model the one that the user talks to, and keeps the one before
	// as a profile. It takes no key, and needs [PermissionModelChoose].
	ChooseModel(ctx context.Context, model Endpoint) error

	// Conversations lists those with the current character, the latest first. It and
	// the next two need [PermissionHistory].
	Conversations(ctx context.Context) ([]Conversation, error)
	// Messages returns all that was said in a task, what has been summarised included.
	Messages(ctx context.Context, task int64) ([]Said, error)
	// SearchHistory returns the latest 50 messages at most that hold all the words, in
	// one task or, for 0, in all conversations with the current character.
	SearchHistory(ctx context.Context, task int64, words string) ([]Said, error)

	// RunAgent gives an agent a goal in a task of its own, and returns its answer. It
	// needs [PermissionAgentRun].
	RunAgent(ctx context.Context, agent, goal string) (string, error)
	// CallTool runs a tool with JSON arguments, through the guards and approval. It
	// needs [PermissionToolCall].
	CallTool(ctx context.Context, name, arguments string) (string, error)
	// Exec runs a program in the sandbox that the user has chosen, as
	// [SandboxProvider] describes. It needs [PermissionExec].
	Exec(ctx context.Context, p Program, output io.Writer) (exitCode int, err error)

	// CaptureScreen takes a picture of the screen, and the character shows a sign that it
	// has. It fails where the user could not see the sign. It and the next need
	// [PermissionScreen].
	CaptureScreen(ctx context.Context) (Capture, error)
	// WatchScreen shows the standing sign that captures are taken on a schedule, until
	// stop is called or the plugin is unloaded. It does not wait.
	WatchScreen() (stop func(), err error)
}

// A Conversation is an item of the history.
type Conversation struct {
	ID      int64
	Title   string // the start of its first message
	Updated time.Time
}

// Said is a message, with where and when.
type Said struct {
	Task int64
	Seq  int
	Time time.Time
	Role Role
	// Source is set on a message that starts a turn. A search leaves it out.
	Source Source
	Text   string
}
