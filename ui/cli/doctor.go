package cli

import (
	"context"
	"runtime"

	"github.com/spf13/cobra"

	"tomo/app"
)

func (s *session) doctorCommand() *cobra.Command {
	return &cobra.Command{Use: "doctor", Short: "Check each part that Tomo needs, and say how to fix it", Args: cobra.NoArgs, RunE: s.loaded(s.diagnose)}
}

// diagnose fails only for what Tomo cannot do without.
func (s *session) diagnose(ctx context.Context, a *app.App, _ []string) (outcome error) {
	rows := [][]string{{"ok", "version", s.Program.Version + ", " + runtime.GOOS + "/" + runtime.GOARCH}}
	for _, f := range append(a.Diagnose(ctx), s.diagnoseDesktop(ctx, a)...) {
		if f.Err == nil {
			rows = append(rows, []string{"ok", f.Subject, f.Detail})
			continue
		}
		grade := "warn"
		if !f.Minor {
			grade, outcome = "FAIL", errReported
		}
		rows = append(rows, []string{grade, f.Subject, f.Err.Error()}, []string{"", "", "Fix: " + f.Fix})
	}
	s.term.out.table(rows)
	return outcome
}

func (s *session) diagnoseDesktop(ctx context.Context, a *app.App) []app.Finding {
	if s.Desktop == nil {
		return []app.Finding{{Subject: "display", Err: s.checkDesktop(), Fix: "for a window and sound, install the full Tomo", Minor: true}}
	}
	return append(s.Desktop.Diagnose(), a.DiagnoseSound(ctx)...)
}
