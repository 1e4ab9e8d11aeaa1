package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"tomo/app"
	"tomo/chat"
)

func (s *session) chatCommand() *cobra.Command {
	var message string
	var files []string
	var fresh, retry bool
	var id int64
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
		for _, path := range files {
			if err := s.term.attach(path); err != nil {
				return err
			}
		}
		if fresh {
			if err := a.NewConversation(); err != nil {
				return err
			}
		}
		if cmd.Flags().Changed("conversation") {
			if err := a.OpenConversation(id); err != nil {
				return err
			}
		}
		switch {
		case retry:
			message = "/retry"
		case !cmd.Flags().Changed("message"):
			return s.converse(ctx, a)
		}
		if err := s.turn(ctx, a, message, "tomo chat --retry"); !errors.Is(err, app.ErrQuit) {
			return cmp.Or(err, s.term.unsent())
		}
		return nil
	})
	cmd.PreRun = func(*cobra.Command, []string) {
		s.chatting = !retry && !cmd.Flags().Changed("message")
		s.attended = s.chatting && s.term.person
	}
	cmd.Flags().StringVarP(&message, "message", "m", "", "send `TEXT`, print the reply and exit")
	cmd.Flags().StringArrayVar(&files, "attach", nil, "send the picture or text `FILE` with the first message; may be repeated")
	cmd.Flags().BoolVar(&fresh, "new", false, "start a new conversation")
	cmd.Flags().BoolVar(&retry, "retry", false, "take up the reply that broke off, or ask for the last one again, and exit")
	cmd.Flags().Int64Var(&id, "conversation", 0, "continue the conversation with this `ID`")
	cmd.MarkFlagsMutuallyExclusive("conversation", "new")
	cmd.Flags().BoolVar(&s.term.yes, "yes", false, "approve every tool call")
	cmd.Flags().BoolVar(&s.term.asJSON, "json", false, "print each turn as a line of JSON")
	cmd.MarkFlagsMutuallyExclusive("retry", "message")
	cmd.MarkFlagsMutuallyExclusive("retry", "new")
	cmd.MarkFlagsMutuallyExclusive("retry", "attach")
	return cmd
}

const chatPrompt = "> "

// converse takes a turn for each line of input. A script's exit code tells
// whether all of them went well; a person has seen for themselves.
func (s *session) converse(ctx context.Context, a *app.App) (outcome error) {
	person := s.term.person
	if person && isTerminal(s.Stdout) {
		e, err := newEditor(a, s.Process)
		if err != nil {
			return err
		}
		defer func() { _ = e.Close() }()
		s.term.edit(e)
	}
	if person {
		s.greet(a)
		_ = s.attend(ctx, a, "/retry", func(ctx context.Context) (string, error) { return "", a.Resume(ctx) }) // they have seen how it went
	}
	for {
		line, err := s.readLine(ctx)
		switch {
		case person && errors.Is(err, context.Canceled) && ctx.Err() == nil && a.Working():
			a.Stop()
			continue
		case errors.Is(err, io.EOF) && !person:
			return cmp.Or(outcome, s.term.unsent())
		case errors.Is(err, io.EOF), person && errors.Is(err, context.Canceled):
			return outcome
		case err != nil:
			return err
		case strings.TrimSpace(line) == "":
			continue
		}
		switch err := s.turn(ctx, a, line, "/retry"); {
		case errors.Is(err, app.ErrQuit):
			return outcome
		case err == nil || person:
		case errors.Is(err, context.Canceled):
			return err
		default:
			outcome = err
		}
	}
}

func (s *session) greet(a *app.App) {
	s.term.prompt("%s: %s\n(/help lists the commands, Ctrl-C stops a reply, Ctrl-D leaves.)\n", a.Character().Name, a.Shown(a.Greeting()))
	if !a.Connected() {
		s.term.note("%v; %s", app.ErrNoModel, connectHelp)
	}
}

const connectHelp = "run tomo model connect, or tomo model local for one with no account; or set TOMO_BASE_URL, TOMO_MODEL and, if the server needs one, TOMO_API_KEY"

func (s *session) readLine(ctx context.Context) (string, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	return s.term.chatLine(ctx)
}

// turn acts on one line.
func (s *session) turn(ctx context.Context, a *app.App, line, howToRetry string) error {
	return s.attend(ctx, a, howToRetry, func(ctx context.Context) (string, error) { return s.term.submit(ctx, a, line) })
}

// attend does what may be a turn, which Ctrl-C stops, and reports its failure.
func (s *session) attend(ctx context.Context, a *app.App, howToRetry string, work func(context.Context) (string, error)) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	defer context.AfterFunc(ctx, a.Stop)()
	s.term.saved.Store(false)
	output, err := work(ctx)
	s.term.say(output)
	switch {
	case err == nil && !s.attended:
		a.AwaitSpeech(ctx)
		return nil
	case err == nil, errors.Is(err, app.ErrQuit):
		return err
	case errors.Is(err, chat.ErrSuspended):
		s.term.note("to go on with this reply: tomo chat --retry")
		return err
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
