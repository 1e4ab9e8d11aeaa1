package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tomo/app/loader"
)

// A Finding is the result of one of Diagnose's checks.
type Finding struct {
	Subject string
	Detail  string // what was found, if Err is nil
	Err     error
	Fix     string // what to do about Err
	// Minor says that Tomo does without the part, so that Err is only a warning.
	Minor bool
}

// Diagnose checks what Tomo needs in order to work. It contacts only the chosen
// model's server, and only to list its models.
func (a *App) Diagnose(ctx context.Context) []Finding {
	_, characterErr := a.shelf.Get(a.settings.Get().Character)
	return slices.Concat([]Finding{
		{Subject: "settings", Detail: a.home.Settings(), Err: a.settings.Err(), Fix: "mend that file, or delete it to start from the defaults"},
		a.checkDatabase(),
		a.checkKeys(ctx),
		{Subject: "character", Detail: a.Character().Name, Err: characterErr, Fix: "choose another: tomo character list, then tomo character use ID"},
	}, a.checkPlugins(), []Finding{a.checkAgent(ctx), a.checkModel(ctx)})
}

func (a *App) checkDatabase() Finding {
	db, err := a.database()
	if err == nil {
		err = db.Check()
	}
	if err == nil {
		_, err = a.conversation()
	}
	return Finding{Subject: "database", Detail: a.home.Database(), Err: err,
		Fix: "see that its disk has room and that you may write there; if it is damaged, run tomo restore BACKUP, or move it away to start afresh"}
}

func (a *App) checkKeys(ctx context.Context) Finding {
	f := Finding{Subject: "keyring", Detail: "new keys go to the system keyring"}
	unreachable := a.keys.Reach(ctx)
	switch lost := a.keys.Check(unreachable); {
	case lost != nil:
		f.Err, f.Fix = lost, "run Tomo in your desktop session with the keyring unlocked, or enter the key again"
	case a.home.Portable:
		f.Detail = "not used with TOMO_HOME; keys go to " + a.home.Keys()
	case unreachable != nil:
		f.Err, f.Minor = fmt.Errorf("%w, so keys go to %s, which only you can read", unreachable, a.home.Keys()), true
		f.Fix = "to have them encrypted, start or unlock a keyring such as gnome-keyring, and enter them again"
	}
	return f
}

// checkPlugins has a finding for each plugin that needs the user.
func (a *App) checkPlugins() (findings []Finding) {
	running := 0
	for _, p := range a.Plugins() {
		switch p.State {
		case loader.Running:
			running++
		case loader.NeedsConsent:
			findings = append(findings, Finding{Subject: "plugins", Minor: true,
				Err: fmt.Errorf("%s is not yet allowed", p.ID()), Fix: "if you trust it: tomo plugin allow " + p.ID()})
		case loader.Failed:
			findings = append(findings, Finding{Subject: "plugins",
				Err: fmt.Errorf("%s failed: %w", p.ID(), p.Err), Fix: "mend it, or: tomo plugin disable " + p.ID()})
		}
	}
	return slices.Insert(findings, 0, Finding{Subject: "plugins", Detail: fmt.Sprintf("%d running; yours go in %s", running, a.home.Plugins())})
}

func (a *App) checkAgent(ctx context.Context) Finding {
	tools, err := a.Tools(ctx)
	return Finding{Subject: "agent", Detail: fmt.Sprintf("%s, with %d tools", a.AgentName(), len(tools)), Err: err,
		Fix: "mend it in the settings, or choose another: tomo agent list, then tomo agent use NAME"}
}

func (a *App) checkModel(ctx context.Context) Finding {
	choice := a.Model()
	models, err := a.ListModels(ctx, choice)
	f := Finding{Subject: "model", Detail: origin(choice.BaseURL) + " answers", Err: err,
		Fix: "see that the server is running, or give its address and key again with tomo model connect"}
	switch {
	case errors.Is(err, ErrNoModel):
		f.Err, f.Fix, f.Minor = errors.New("none is connected yet"), "use the window's form, tomo model connect or tomo model local", true
	case err != nil:
		if overrides := a.Overrides(); len(overrides) > 0 {
			f.Fix += "; the environment overrides that with " + strings.Join(overrides, ", ")
		}
	case choice.BaseURL == "":
		f.Detail = choice.Describe() + " is chosen, and is first tried with a message"
	case choice.Name != "" && len(models) > 0 && !slices.Contains(models, choice.Name):
		f.Err, f.Minor = fmt.Errorf("%s, but does not list %q", f.Detail, choice.Name), true
		f.Fix = "if messages fail, choose a model that it lists, such as " + models[0]
	}
	return f
}

// DiagnoseSound opens the loudspeakers and the microphone for a moment, since a sound
// system may list devices that are not there. It plays nothing, and keeps nothing.
func (a *App) DiagnoseSound(ctx context.Context) []Finding {
	const fix = "plug one in, and see that the system's sound settings show it; Linux also needs libpulse0 or libasound2"
	s := a.settings.Get()
	return []Finding{
		{Subject: "audio", Detail: "speech can be played", Fix: fix, Minor: true, Err: a.port(s.Voice.Device).Check()},
		{Subject: "microphone", Detail: "it can be opened", Fix: fix, Minor: true,
			Err: a.port(s.Listening.Device).Capture(ctx, func([]float32) bool { return false })},
	}
}
