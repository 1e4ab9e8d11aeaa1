package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tomo/app"
)

func (s *session) autostartCommand() *cobra.Command {
	return &cobra.Command{
		Use: "autostart [on|off]", Short: "Show or change whether Tomo starts when you log in",
		ValidArgs: []string{"on", "off"}, Args: cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		RunE: s.opened(s.autostart),
	}
}

func (s *session) autostart(_ context.Context, a *app.App, args []string) error {
	if len(args) == 1 {
		if err := a.SetLaunchAtLogin(args[0] == "on"); err != nil {
			return err
		}
	}
	state := "off"
	if a.LaunchesAtLogin() {
		state = "on"
	}
	s.term.out.printf("%s\n", state)
	return nil
}
