package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tomo/app"
)

func (s *session) localCommand() *cobra.Command {
	verb := s.slashVerbs("local", s.manageLocal)
	setup, file := verb("setup", "Download a small model and llama.cpp, or resume that"), verb("file PATH", "Use a GGUF file")
	for _, cmd := range []*cobra.Command{setup, file} {
		cmd.Flags().BoolVar(&s.term.yes, "yes", false, "download without asking")
	}
	return group("local", "Use a model on this computer, with no account", setup, file,
		verb("find", "List the models of a running Ollama, llama.cpp or LM Studio"),
		verb("pick MODEL", "Use one of those, by its number or name"),
		verb("remove", "Delete what setup has downloaded"),
	)
}

// manageLocal leaves the work to /local, which belongs to a plugin.
func (s *session) manageLocal(ctx context.Context, a *app.App, verb string, args []string) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	text, err := s.followLocal(ctx, a, verb+" "+strings.Join(args, " "))
	if err != nil {
		return err
	}
	offer, amount, offered := strings.Cut(strings.TrimSuffix(text, ": /local download"), "\nTo download ")
	if !offered {
		s.term.say(strings.Replace(text, ": /local pick", ": tomo model local pick", 1))
		return nil
	}
	s.term.say(offer)
	if err := s.agreeToDownload(ctx, amount); err != nil {
		return err
	}
	if text, err = s.followLocal(ctx, a, "download"); err == nil {
		s.term.say(text)
	} else if ctx.Err() != nil {
		s.term.note("stopped; the same command resumes the download")
	}
	return err
}

func (s *session) agreeToDownload(ctx context.Context, amount string) error {
	switch {
	case s.term.yes:
		return nil
	case !s.term.person:
		return errors.New("there is no terminal to ask at; pass --yes to download " + amount)
	}
	line, err := s.term.in.line(ctx, "Download "+amount+"? [y/N] ")
	if errors.Is(err, context.Canceled) || slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(line))) {
		return err
	}
	return errors.New("nothing has been downloaded")
}

// followLocal shows the progress of a job, whose every line ends in "…", until it ends.
func (s *session) followLocal(ctx context.Context, a *app.App, args string) (string, error) {
	meter := progressLine{term: s.term, inPlace: isTerminal(s.Stderr)}
	defer meter.erase()
	for ; ; args = "wait" {
		text, err := a.Submit(ctx, "/local "+args)
		if err != nil || !strings.HasSuffix(text, "…") {
			return text, err
		}
		meter.show(text)
	}
}

// A progressLine is drawn over itself on a terminal. Elsewhere each change is a new line.
type progressLine struct {
	term    *terminal
	inPlace bool
	shown   string
}

func (p *progressLine) show(text string) {
	if p.inPlace {
		p.erase()
		p.term.prompt("%s", text)
	} else if text != p.shown {
		p.term.prompt("%s\n", text)
	}
	p.shown = text
}

func (p *progressLine) erase() {
	if p.inPlace && p.shown != "" {
		p.term.mu.Lock()
		defer p.term.mu.Unlock()
		_, _ = p.term.err.w.Write([]byte("\r" + strings.Repeat(" ", len([]rune(p.shown))) + "\r")) // printf drops a return
	}
}
