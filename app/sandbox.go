package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"tomo/app/settings"
	"tomo/app/surface"
	"tomo/pluginapi"
)

// Sandboxes lists the places where programs can be run.
func (a *App) Sandboxes() []pluginapi.SandboxProvider {
	return surface.All[pluginapi.SandboxProvider](a.loader.Catalog(), pluginapi.SurfaceSandboxProvider)
}

func (a *App) sandbox(name string) (pluginapi.SandboxProvider, error) {
	return provided[pluginapi.SandboxProvider](a, pluginapi.SurfaceSandboxProvider, name)
}

// SetSandbox chooses where programs are run.
func (a *App) SetSandbox(name string) error {
	if _, err := a.sandbox(name); err != nil {
		return err
	}
	return a.change(func(s *settings.Settings) { s.Sandbox = name })
}

func (g gated) Exec(ctx context.Context, p pluginapi.Program, output io.Writer) (int, error) {
	a := g.app
	if err := a.awaitStart(ctx); err != nil {
		return 0, err
	}
	sandbox, err := a.sandbox(a.settings.Get().Sandbox)
	switch {
	case a.settings.Err() != nil: // they may name a sandbox
		return 0, fmt.Errorf("nothing was run, because the settings cannot be read: %w", a.settings.Err())
	case err != nil:
		return 0, fmt.Errorf("nothing was run, because %w", err)
	case len(p.Args) == 0:
		return 0, errors.New("the program has no Args")
	case output == nil:
		output = io.Discard
	}
	if p.Workspace = a.workspace(); p.Dir == "" && len(p.Workspace.Folders) > 0 {
		p.Dir = p.Workspace.Folders[0]
	}
	p.Env = append(slices.DeleteFunc(os.Environ(), isSecret), p.Env...)
	return sandbox.Exec(ctx, p, output)
}

var secretName = regexp.MustCompile(`(?i)^TOMO_|KEY|TOKEN|SECRET|PASSW|PASSPHRASE|CREDENTIAL|(^|_)(PASS|PAT|AUTH|DSN)$`)

// isSecret judges a variable by its name, and by a password in an address that it holds.
func isSecret(variable string) bool {
	name, value, _ := strings.Cut(variable, "=")
	return secretName.MatchString(name) || passwordInAddress.MatchString(value)
}

var passwordInAddress = regexp.MustCompile(`://[^/@\s]*:[^/@\s]+@`)
