package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tomo/app"
	"tomo/app/loader"
)

// A verbAction leaves its work to a plugin's slash command.
type verbAction func(ctx context.Context, a *app.App, verb string, args []string) error

// slashVerbs returns a maker of subcommands for the built-in plugin whose id is its command's name.
func (s *session) slashVerbs(id string, act verbAction) func(use, short string) *cobra.Command {
	return func(use, short string) *cobra.Command {
		verb, _, _ := strings.Cut(use, " ")
		return &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(strings.Count(use, " ")),
			RunE: s.loaded(func(ctx context.Context, a *app.App, args []string) error {
				if err := checkSlash(ctx, a, id); err != nil {
					return err
				}
				return act(ctx, a, verb, args)
			})}
	}
}

// checkSlash says why the command is missing, if it is. Another plugin may supply it in
// place of the built-in.
func checkSlash(ctx context.Context, a *app.App, id string) error {
	if slices.ContainsFunc(a.Complete(ctx, "/"+id), func(c app.Completion) bool { return c.Line == "/"+id+" " }) {
		return nil
	}
	for _, p := range a.Plugins() {
		if p.ID() == id && p.State != loader.Disabled && p.Err != nil {
			return fmt.Errorf("the %s plugin is not running: %w", id, p.Err)
		}
	}
	return fmt.Errorf("the %s plugin is disabled; to switch it on: tomo plugin enable %[1]s", id)
}
