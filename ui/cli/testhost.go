package cli

import (
	"os"

	"github.com/spf13/cobra"

	"tomo/app/harness"
	"tomo/pluginapi/plugintest/wire"
)

func (s *session) testHostCommand() *cobra.Command {
	return &cobra.Command{Use: wire.Command, Hidden: true, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error {
		os.Stdout = os.Stderr // a plugin that prints must not garble the responses
		return harness.Serve(s.Program, s.Stdin, s.Stdout)
	}}
}
