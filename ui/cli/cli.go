// Package cli is the terminal front end. Results go to standard output, and
// diagnostics and reasoning to standard error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"

	"github.com/spf13/cobra"

	"tomo/app"
	"tomo/app/duty"
)

// A Process is the program's surroundings.
type Process struct {
	Program        app.Program
	Desktop        *Desktop // nil in a terminal-only build
	Args           []string
	Getenv         func(string) string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// A Desktop is the other front end.
type Desktop struct {
	// Check says why no window can be opened, if none can.
	Check func() error
	// Diagnose checks what the window needs.
	Diagnose func() []app.Finding
	// Run returns when the user quits or ctx ends.
	Run func(context.Context, app.Options) error
}

// errReported ends a command that has already said what went wrong.
var errReported = errors.New("reported")

// A session is one run of a command.
type session struct {
	Process
	pluginDirs []string
	safe       bool
	agent      string
	workspace  []string
	life       context.Context
	chatting   bool // it takes a turn for each line of input
	attended   bool // the user stays between messages
	term       *terminal
}

// Run carries out the command line and returns the exit code. Cancelling ctx
// asks for a clean exit.
func Run(ctx context.Context, p Process) int {
	s := &session{Process: p, life: ctx, term: newTerminal(p)}
	// Explorer starts the window with a double-click, which cobra would refuse.
	cobra.MousetrapHelpText = ""
	root := &cobra.Command{
		Use:           "tomo",
		Short:         "A desktop companion who talks, remembers and uses tools",
		Long:          rootHelp,
		Version:       p.Program.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return s.desktop(cmd) },
	}
	root.SetVersionTemplate("tomo {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.PersistentFlags().StringArrayVar(&s.pluginDirs, "plugins", nil, "also load the plugin in `DIR`, or the plugins in it, without asking")
	root.PersistentFlags().BoolVar(&s.safe, "safe", false, "start only the built-in plugins")
	root.PersistentFlags().StringVar(&s.agent, "agent", "", "use the agent `NAME` in this run")
	root.PersistentFlags().StringArrayVar(&s.workspace, "workspace", nil, "let agents work in `DIR` in this run, in place of the saved folders")
	root.PersistentFlags().Func("home", "keep everything in `DIR`, as TOMO_HOME does", s.useHome)
	root.AddCommand(s.autostartCommand(), s.agentCommand(), s.modelCommand(), s.chatCommand(), s.toolCommand(), s.pluginCommand(), s.historyCommand(), s.characterCommand(),
		s.sayCommand(), s.listenCommand(), s.voiceCommand(), s.promptCommand(), s.mcpCommand(), s.doctorCommand(), s.logCommand(), s.backupCommand(), s.restoreCommand(), s.testHostCommand())
	s.addCompletions(root)
	root.SetArgs(append([]string{}, p.Args...))
	root.SetOut(p.Stdout)
	root.SetErr(p.Stderr)

	err := root.ExecuteContext(ctx)
	switch {
	case err == nil, ctx.Err() != nil && errors.Is(err, context.Canceled):
		return 0
	case errors.Is(err, context.Canceled):
		return 130 // as shells report Ctrl-C
	case !errors.Is(err, errReported):
		s.term.Warn(err)
	}
	return 1
}

const rootHelp = `Tomo is a desktop companion who talks, remembers and uses tools.
With no command it opens its window, or chats here if there is no display.

Environment:
  TOMO_HOME       keep settings, keys, history and plugins in this one folder
  TOMO_BASE_URL   the model server's address, in place of the saved one
  TOMO_MODEL      the model's name
  TOMO_API_KEY    its key, which is never stored
  TOMO_PROVIDER   its protocol (default openai)
  TOMO_AUDIO      null plays speech to no device, and records silence
  TOMO_MAX_SUBTASK_CONCURRENCY   how many delegated tasks run at once`

// useHome has dir stand in for TOMO_HOME, since not every system's entry for login
// can set a variable.
func (s *session) useHome(dir string) error {
	getenv := s.Getenv
	s.Getenv = func(name string) string {
		if name == "TOMO_HOME" {
			return dir
		}
		return getenv(name)
	}
	return nil
}

func (s *session) options() app.Options {
	return app.Options{
		Program: s.Program, PluginDirs: s.pluginDirs, Getenv: s.Getenv, Attended: s.attended, Safe: s.safe, OneShot: !s.attended && !s.chatting,
		Agent: s.agent, Workspace: s.workspace, Life: s.life,
	}
}

func (s *session) checkDesktop() error {
	if s.Desktop == nil {
		return errors.New("this is the terminal-only build")
	}
	return s.Desktop.Check()
}

func (s *session) desktop(cmd *cobra.Command) error {
	if err := s.checkDesktop(); err != nil {
		s.term.note("%v, so Tomo chats here", err)
		s.chatting, s.attended = true, s.term.person
		return s.loaded(func(ctx context.Context, a *app.App, _ []string) error {
			return s.converse(ctx, a)
		})(cmd, nil)
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
	defer stop()
	s.attended = true
	err := s.Desktop.Run(ctx, s.options())
	if errors.Is(err, duty.ErrDesktopRunning) {
		s.term.note("%v, and has been brought to the front", err)
		return nil
	} else if err != nil {
		alert(err)
	}
	return err
}

// An action is a command's work.
type action func(ctx context.Context, a *app.App, args []string) error

// opened runs an action that needs no plugin code.
func (s *session) opened(act action) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		debug.SetGCPercent(400) // a command's heap is small, and collecting it is much of its time
		a, err := app.Open(s.options(), s.term)
		if err != nil {
			return err
		}
		s.term.stop = a.Stop
		err = act(cmd.Context(), a, args)
		return errors.Join(err, a.Close(), s.term.out.err)
	}
}

// loaded runs an action with the plugins started.
func (s *session) loaded(act action) func(*cobra.Command, []string) error {
	return s.opened(func(ctx context.Context, a *app.App, args []string) error {
		a.Start()
		s.noteWaiting(a)
		return act(ctx, a, args)
	})
}

// group is a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		return cmd.Help()
	}}
	cmd.AddCommand(commands...)
	return cmd
}
