package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"tomo/app"
)

func (s *session) backupCommand() *cobra.Command {
	return &cobra.Command{Use: "backup [FILE]", Short: "Write all your data but the keys to one file", Args: cobra.MaximumNArgs(1),
		RunE: s.opened(func(ctx context.Context, a *app.App, args []string) error {
			file := append(args, a.BackupName())[0]
			err := a.BackUp(ctx, file)
			if err == nil {
				s.term.out.printf("%s\n", file)
			}
			return err
		})}
}

func (s *session) restoreCommand() *cobra.Command {
	return &cobra.Command{Use: "restore FILE", Short: "Set your data aside, and take a backup's in its place", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var aside []string
			err := s.opened(func(ctx context.Context, a *app.App, _ []string) (err error) {
				aside, err = a.Restore(ctx, args[0])
				return err
			})(cmd, args)
			if err == nil {
				s.term.out.printf("Restored. Any data from before is in %s\n", strings.Join(aside, " and "))
			}
			return err
		}}
}
