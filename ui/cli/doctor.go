package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tomo/app"
)

func (s *session) doctorCommand() *cobra.Command {
	return &cobra.Command{Use: "doctor", Short: "Check the settings, database, plugins and model", Args: cobra.NoArgs, RunE: s.loaded(s.diagnose)}
}

func (s *session) diagnose(ctx context.Context, a *app.App, _ []string) (outcome error) {
	display := app.Finding{Subject: "display", Detail: "a window can be opened"}
	if err := s.checkDesktop(); err != nil {
		display.Detail = err.Error() + "; Tomo chats in the terminal"
	}
	rows := [][]string{{"ok", "version", s.Program.Version}}
	for _, f := range append(a.Diagnose(ctx), display) {
		row := []string{"ok", f.Subject, f.Detail}
		if f.Err != nil {
			row, outcome = []string{"FAIL", f.Subject, f.Err.Error()}, errReported
		}
		rows = append(rows, row)
	}
	s.term.out.table(rows)
	return outcome
}
