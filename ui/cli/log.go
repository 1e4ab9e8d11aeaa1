package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tomo/app"
)

func (s *session) logCommand() *cobra.Command {
	return &cobra.Command{Use: "log", Short: "Print the latest of Tomo's log", Args: cobra.NoArgs,
		RunE: s.opened(func(_ context.Context, a *app.App, _ []string) error {
			lines, err := a.Log()
			for _, line := range lines {
				s.term.out.printf("%s\n", line)
			}
			return err
		})}
}
