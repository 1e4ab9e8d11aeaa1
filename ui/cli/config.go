package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tomo/app"
	"tomo/app/loader"
	"tomo/app/manifest"
)

func (s *session) configCommand() *cobra.Command {
	return &cobra.Command{
		Use: "config ID [KEY [VALUE]]", Short: "Show a plugin's settings, or change one; a secret is asked for",
		Args: cobra.RangeArgs(1, 3), RunE: s.loaded(s.configure),
	}
}

func (s *session) configure(ctx context.Context, a *app.App, args []string) error {
	p, err := loader.Find(a.Plugins(), args[0], func(p loader.Plugin) bool { return p.State == loader.Running })
	if err != nil {
		return err
	} else if p.State != loader.Running {
		return fmt.Errorf("the plugin %s is not running: it is %s", p.ID(), p.State)
	}
	secret := len(args) > 1 && slices.ContainsFunc(p.Manifest.Config, func(f manifest.Field) bool { return f.Key == args[1] && f.Type == manifest.Secret })
	switch {
	case secret && len(args) == 3:
		return errors.New("a secret on the command line would stay in your shell's history; leave it off, and you are asked")
	case secret:
		value, err := s.readSecret(ctx, args[1]+": ")
		if err != nil {
			return err
		}
		return a.ConfigurePlugin(p.ID(), args[1], value)
	case len(args) == 3:
		return a.ConfigurePlugin(p.ID(), args[1], args[2])
	}
	rows, values := [][]string{{"KEY", "VALUE", "MEANING"}}, a.PluginConfig(p.ID())
	for _, f := range p.Manifest.Config {
		if len(args) == 1 || args[1] == f.Key {
			rows = append(rows, []string{f.Key, values.Text(f.Key), strings.TrimSuffix(f.Label+". "+f.Hint, ". ")})
		}
	}
	if len(rows) == 1 && len(args) > 1 {
		return fmt.Errorf("%s has no setting %q", p.ID(), args[1])
	}
	s.term.out.table(rows)
	return nil
}
