package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tomo/app"
)

func (s *session) characterCommand() *cobra.Command {
	return group("character", "List and choose characters",
		&cobra.Command{Use: "list", Short: "List the characters", Args: cobra.NoArgs, RunE: s.opened(s.listCharacters)},
		&cobra.Command{Use: "use ID", Short: "Talk to another character", Args: cobra.ExactArgs(1), RunE: s.opened(
			func(_ context.Context, a *app.App, args []string) error { return a.UseCharacter(args[0]) },
		)},
	)
}

func (s *session) listCharacters(_ context.Context, a *app.App, _ []string) error {
	ids, err := a.Characters().IDs()
	rows := [][]string{{"ID", "NAME", "RENDERER", "STATE"}}
	for _, id := range ids {
		c, err := a.Characters().Get(id)
		state := ""
		if err != nil {
			state = err.Error()
		} else if id == a.Character().ID {
			state = "in use"
		}
		rows = append(rows, []string{id, c.Name, c.Renderer, state})
	}
	s.term.out.table(rows)
	return err
}
