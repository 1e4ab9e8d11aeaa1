package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"tomo/app"
)

func (s *session) chatCommand() *cobra.Command {
	var message string
	var fresh, retry bool
	cmd := &cobra.Command{
		Use:   "chat",
		Short: "Continue the last conversation, with one message or a turn for each line of input",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return errors.New(`to send a message, write: tomo chat -m "TEXT"`)
			}
			return nil
		},
	}
	cmd.RunE = s.loaded(func(ctx context.Context, a *app.App, _ []string) error {
		if fresh {
			if err := a.NewConversation(); err != nil {
				return err
			}
		}
		switch {
		case retry:
			return s.turn(ctx, a, "tomo chat --retry", a.Retry)
		case cmd.Flags().Changed("message"):
			return s.turn(ctx, a, "tomo chat --retry", func(ctx context.Context) error { return a.Send(ctx, message) })
		}
		return s.converse(ctx, a)
	})
	cmd.Flags().StringVarP(&message, "message", "m", "", "send `TEXT`, print the reply and exit")
	cmd.Flags().BoolVar(&fresh, "new", false, "start a new conversation")
	cmd.Flags().BoolVar(&retry, "retry", false, "retry the reply that failed or was stopped, and exit")
	cmd.Flags().BoolVar(&s.term.yes, "yes", false, "approve every tool call")
	cmd.Flags().BoolVar(&s.term.asJSON, "json", false, "print each turn as a line of JSON")
	cmd.MarkFlagsMutuallyExclusive("retry", "message")
	cmd.MarkFlagsMutuallyExclusive("retry", "new")
	return cmd
}

// converse takes a turn for each line of input. A script's exit code tells
// whether all of them went well; a person has seen for themselves.
func (s *session) converse(ctx context.Context, a *app.App) error {
	person := s.term.in.interactive
	if person {
		s.greet(a)
	}
	var outcome error
	for {
		if person {
			s.term.prompt("> ")
		}
		line, err := s.readLine(ctx)
		if person && err != nil {
			s.term.prompt("\n")
		}
		switch {
		case errors.Is(err, io.EOF), person && errors.Is(err, context.Canceled), strings.TrimSpace(line) == "/quit":
			return outcome
		case err != nil:
			return err
		case strings.TrimSpace(line) == "":
			continue
		}
		err = s.turn(ctx, a, "/retry", func(ctx context.Context) error {
			switch strings.TrimSpace(line) {
			case "/retry":
				return a.Retry(ctx)
			case "/new":
				return a.NewConversation()
			}
			return a.Send(ctx, line)
		})
		switch {
		case err == nil || person:
		case errors.Is(err, context.Canceled):
			return err
		default:
			outcome = err
		}
	}
}

func (s *session) greet(a *app.App) {
	who := a.Character()
	s.term.prompt("%s: %s\n(/new starts afresh, Ctrl-C stops a reply, Ctrl-D leaves.)\n", who.Name, strings.TrimSpace(who.Greeting))
	if !a.Connected() {
		s.term.note("%v; %s", app.ErrNoModel, connectHelp)
	}
}

const connectHelp = "set TOMO_BASE_URL, TOMO_MODEL and, if the server needs one, TOMO_API_KEY"

func (s *session) readLine(ctx context.Context) (string, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	return s.term.in.line(ctx)
}

// turn runs one turn, which Ctrl-C stops, and reports its failure.
func (s *session) turn(ctx context.Context, a *app.App, howToRetry string, run func(context.Context) error) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	defer a.Stop()
	s.term.saved.Store(false)
	err := run(ctx)
	switch {
	case err == nil:
		a.AwaitSpeech(ctx)
		return nil
	case errors.Is(err, context.Canceled):
		s.term.note("stopped")
		return err
	case errors.Is(err, app.ErrNoModel):
		s.term.note("%v; %s", err, connectHelp)
	default:
		s.term.Warn(err)
	}
	if s.term.saved.Load() {
		s.term.note("your message is kept; to try again: %s", howToRetry)
	}
	return errReported
}
