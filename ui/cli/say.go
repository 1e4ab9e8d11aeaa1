package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"tomo/app"
)

const (
	maxSaid      = 1 << 20
	maxRecording = 128 << 20
)

func (s *session) sayCommand() *cobra.Command {
	var voice, out string
	var dry bool
	cmd := &cobra.Command{
		Use: "say TEXT", Short: "Say a text aloud as a reply would be; - reads it from standard input", Args: cobra.MinimumNArgs(1),
		Example: "  tomo say 'Hello there.'\n  tomo say --dry-run - < reply.md\n  tomo say --out hello.wav -- '- A text that begins with a dash'",
	}
	cmd.RunE = s.opened(func(ctx context.Context, a *app.App, args []string) error {
		text, err := s.textOf(args)
		if err != nil {
			return err
		}
		if dry {
			for _, u := range a.Utterances(text) {
				s.term.out.printf("%s\n", u.Text)
			}
			return nil
		}
		a.Start()
		ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
		defer stop()
		if out == "" {
			return a.Say(ctx, voice, text)
		}
		wav, err := a.RenderSpeech(ctx, voice, text)
		if err != nil {
			return err
		}
		return os.WriteFile(out, wav, 0o600)
	})
	cmd.Flags().StringVar(&out, "out", "", "write the speech to `FILE.wav` instead of playing it")
	cmd.Flags().BoolVar(&dry, "dry-run", false, "print one utterance a line, with no voice and no file")
	cmd.Flags().StringVar(&voice, "voice", "", "use the voice `NAME` instead of the character's or the saved one")
	return cmd
}

func (s *session) textOf(args []string) (string, error) {
	if text := strings.Join(args, " "); text != "-" {
		return text, nil
	}
	text, err := readAtMost(s.Stdin, maxSaid, "the text")
	return string(text), err
}

func readAtMost(r io.Reader, most int64, what string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, most+1))
	if int64(len(data)) > most {
		return nil, fmt.Errorf("%s is larger than %d MB", what, most>>20)
	}
	return data, err
}

func (s *session) listenCommand() *cobra.Command {
	return &cobra.Command{
		Use: "listen [FILE.wav]", Short: "Print the words that you speak, or those in a recording", Args: cobra.MaximumNArgs(1),
		Example: `  tomo chat -m "$(tomo listen)"`,
		RunE: s.loaded(func(ctx context.Context, a *app.App, args []string) (err error) {
			ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
			defer stop()
			var words string
			if len(args) == 0 {
				words, err = s.listen(ctx, a)
			} else {
				words, err = transcribeFile(ctx, a, args[0])
			}
			if err == nil {
				s.term.out.printf("%s\n", words)
			}
			return err
		}),
	}
}

func (s *session) listen(ctx context.Context, a *app.App) (string, error) {
	if a.Settings().Listening.Recognizer == "" {
		return "", app.ErrNoRecognizer
	}
	entered, finish := context.WithCancel(ctx)
	defer finish()
	go func() {
		if _, err := s.term.in.line(entered, ""); !errors.Is(err, io.EOF) {
			finish()
		}
	}()
	s.term.note("listening; pause or press Enter when you have finished")
	return a.Listen(ctx, app.Listener{Finish: entered.Done(), Closed: func() { s.term.note("the microphone is off") }})
}

func transcribeFile(ctx context.Context, a *app.App, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	wav, err := readAtMost(file, maxRecording, path)
	if err != nil {
		return "", err
	}
	return a.Transcribe(ctx, wav)
}
