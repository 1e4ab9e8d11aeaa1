package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tomo/app"
)

func (s *session) mcpCommand() *cobra.Command {
	verb := s.slashVerbs("mcp", s.manageServers)
	return group("mcp", "Manage MCP servers",
		verb("list", "List your servers, and start none"),
		verb("import FILE", "Add the servers in a file of Claude, Cursor, VS Code or another app"),
		verb("remove NAME", "Remove a server"),
		verb("enable NAME", "Switch a server on"),
		verb("disable NAME", "Switch a server off"),
		verb("restart NAME", "Start a server, and list its tools again"),
	)
}

// manageServers leaves the work to /mcp, which belongs to a plugin.
func (s *session) manageServers(ctx context.Context, a *app.App, verb string, args []string) error {
	if verb == "restart" { // the plugin learns of the workspace and of plugins' servers when it is asked for tools
		if _, err := a.Tools(ctx); err != nil {
			return err
		}
	}
	line := "/mcp " + verb
	for _, arg := range args {
		line += ` "` + arg + `"`
	}
	output, err := a.Submit(ctx, line)
	s.term.say(output)
	return err
}
