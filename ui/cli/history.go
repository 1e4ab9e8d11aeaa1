package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tomo/app"
)

func (s *session) historyCommand() *cobra.Command {
	show := &cobra.Command{Use: "show", Short: "Print the last conversation", Args: cobra.NoArgs}
	show.RunE = s.opened(func(_ context.Context, a *app.App, _ []string) error {
		lines, err := a.Transcript()
		if err == nil && len(lines) == 0 {
			s.term.note("the conversation is empty")
		}
		for _, line := range lines {
			s.term.out.printf("%s: %s\n", line.Speaker, line.Text)
		}
		return err
	})
	return group("history", "Read past conversations", show)
}
