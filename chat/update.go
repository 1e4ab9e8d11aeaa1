package chat

import "tomo/pluginapi"

// An Update is something that the engine reports as a turn goes on. It is one of
// the types in this file.
type Update interface{ update() }

type (
	// TurnStarted follows the saving of the message that is to be answered.
	TurnStarted struct {
		Text   string
		Source pluginapi.Source
		Retry  bool // or a resume
	}
	// RequestStarted precedes each request to the model.
	RequestStarted struct {
		Model string
		Seq   int // that its reply will have, in a conversation
	}
	// Streamed is the next piece of a reply.
	Streamed pluginapi.Delta
	// RequestEnded follows each request. Reply is partial if Err is set.
	RequestEnded struct {
		Model string
		Reply Entry
		Err   error
	}
	// ToolStarted precedes the running of a tool.
	ToolStarted struct {
		Tool      Tool
		Arguments string
	}
	// ToolEnded follows each call, also one that was refused before it started.
	ToolEnded struct {
		Name      string
		Arguments string
		Result    string
		Failed    bool
		Show      string // what a control tool has for the user to see
	}
	// Compacting precedes the requests that summarise the conversation.
	Compacting struct{}
	// Delegated is an Update of a child, however deep. Its replies are not streamed.
	Delegated struct {
		Child
		Depth  int
		Update Update
	}
	// TurnEnded is the last Update of every turn that started. Err is
	// context.Canceled for a turn that was stopped.
	TurnEnded struct {
		Reply string // the last thing that the model said
		Err   error
	}
)

func (TurnStarted) update()    {}
func (RequestStarted) update() {}
func (Streamed) update()       {}
func (RequestEnded) update()   {}
func (ToolStarted) update()    {}
func (ToolEnded) update()      {}
func (TurnEnded) update()      {}
func (Compacting) update()     {}
func (Delegated) update()      {}
