package cli

import (
	"context"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"tomo/app"
)

func (s *session) toolCommand() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "List the tools that the model is offered", Args: cobra.NoArgs, RunE: s.loaded(s.listTools)}
	call := &cobra.Command{
		Use:     "call NAME [JSON]",
		Short:   "Run a tool, with no model",
		Example: `  tomo tool call echo '{"text": "hello"}'`,
		Args:    cobra.RangeArgs(1, 2),
		RunE:    s.loaded(s.callTool),
	}
	call.Flags().BoolVar(&s.term.yes, "yes", false, "approve the call")
	return group("tool", "List and call tools", list, call)
}

func (s *session) listTools(ctx context.Context, a *app.App, _ []string) error {
	tools, err := a.Tools(ctx)
	if err != nil {
		return err
	}
	if len(tools) == 0 {
		s.term.note("no running plugin offers a tool")
		return nil
	}
	rows := [][]string{{"TOOL", "PLUGIN", "GROUP", "RISK", "DESCRIPTION"}}
	for _, t := range tools {
		rows = append(rows, []string{t.Name, t.Plugin, t.Group, string(t.Risk), brief(t.Description)})
	}
	s.term.out.table(rows)
	return nil
}

func (s *session) callTool(ctx context.Context, a *app.App, args []string) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	result, err := a.CallTool(ctx, args[0], strings.Join(args[1:], ""))
	if err == nil {
		s.term.out.printf("%s\n", strings.TrimSuffix(result, "\n"))
	} else if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}
