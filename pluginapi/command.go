package pluginapi

// A Command is run by typing a slash and its name, in the window or the terminal.
// It needs no model, and is no part of the conversation.
type Command struct {
	// Name is 1 to 32 lower-case letters, digits, underscores and hyphens, and is
	// unique among all plugins.
	Name        string
	Usage       string // its arguments, such as "[MINUTES]"
	Description string
	// Run is given the rest of the line, trimmed. What it returns is shown to the user.
	Run func(args string) (string, error)
	// Complete suggests values for args, given what has been typed. Those that do
	// not start with it are dropped. It may be nil.
	Complete func(args string) []string
}
