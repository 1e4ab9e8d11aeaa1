package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tomo/app/keys"
	"tomo/app/settings"
	"tomo/app/surface"
	"tomo/chat"
	"tomo/pluginapi"
)

// ErrNoModel reports that the user has not connected a model yet.
var ErrNoModel = errors.New("no model is connected")

// A Notice is a warning that tells of no fault.
type Notice string

func (n Notice) Error() string { return string(n) }

// A ModelChoice is a model as the user describes it.
type ModelChoice struct {
	Provider, BaseURL, Name string
	// Window is zero for the default, and Embedding empty for none.
	Window    int
	Embedding string
	// Key replaces the key that is kept for this address. Nil leaves that one.
	Key *keys.Secret
}

// Model returns the model in use: the saved one, under the TOMO_ variables.
func (a *App) Model() ModelChoice {
	saved := a.settings.Get().Model
	return ModelChoice{
		Provider:  cmp.Or(a.variable("TOMO_PROVIDER"), saved.Provider),
		BaseURL:   cmp.Or(a.variable("TOMO_BASE_URL"), saved.BaseURL),
		Name:      cmp.Or(a.variable("TOMO_MODEL"), saved.Name),
		Window:    saved.Window,
		Embedding: saved.Embedding,
	}
}

func (a *App) variable(name string) string { return strings.TrimSpace(a.opts.Getenv(name)) }

// Overrides lists the TOMO_ variables that are set and outrank the saved model.
func (a *App) Overrides() []string {
	return a.setVariables("TOMO_PROVIDER", "TOMO_BASE_URL", "TOMO_API_KEY", "TOMO_MODEL")
}

// KeyVariables lists other programs' variables that hold a key. None is used
// until the user picks it.
func (a *App) KeyVariables() []string {
	var names []string
	for _, p := range a.Providers() {
		for _, preset := range p.Presets {
			names = append(names, preset.KeyVariable)
		}
	}
	slices.Sort(names)
	return a.setVariables(slices.Compact(names)...)
}

func (a *App) setVariables(names ...string) (set []string) {
	for _, name := range names {
		if a.variable(name) != "" {
			set = append(set, name)
		}
	}
	return set
}

// HasKey reports whether a key is kept for an address.
func (a *App) HasKey(baseURL string) bool { return a.keys.Has(origin(baseURL)) }

// Providers lists the protocols on offer.
func (a *App) Providers() []pluginapi.Provider {
	return surface.All[pluginapi.Provider](a.loader.Catalog(), pluginapi.SurfaceProvider)
}

// SaveModel makes a choice the model in use. One at another address stays as a profile.
func (a *App) SaveModel(choice ModelChoice) error {
	if err := checkAddress(choice.BaseURL); err != nil {
		return err
	}
	if err := a.settings.Update(func(s *settings.Settings) {
		if s.Model.Provider != choice.Provider || origin(s.Model.BaseURL) != origin(choice.BaseURL) {
			keepAsProfile(s)
		}
		s.Model.Provider, s.Model.BaseURL, s.Model.Name = choice.Provider, choice.BaseURL, choice.Name
		s.Model.Window, s.Model.Embedding = cmp.Or(choice.Window, settings.Defaults().Model.Window), choice.Embedding
	}); err != nil {
		return err
	}
	defer a.changed()
	if choice.Key == nil {
		return nil
	}
	return a.keys.Set(origin(choice.BaseURL), *choice.Key)
}

// ListModels asks a server what it offers.
func (a *App) ListModels(ctx context.Context, choice ModelChoice) ([]string, error) {
	model, err := a.locate(ctx, choice)
	if err != nil {
		return nil, err
	}
	return model.Provider.Models(ctx, model.Connection)
}

// TestModel asks a model for a word, outside the conversation.
func (a *App) TestModel(ctx context.Context, choice ModelChoice) error {
	model, err := a.connect(ctx, choice)
	if err != nil {
		return err
	}
	// The first piece of a reply is proof enough, and the rest would cost money.
	answered := errors.New("answered")
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	req := pluginapi.ModelRequest{Messages: []pluginapi.Message{{Role: pluginapi.RoleUser, Text: "Say hello."}}}
	if _, err := model.Ask(ctx, req, func(pluginapi.Delta) { cancel(answered) }); !errors.Is(err, answered) {
		return err
	}
	return nil
}

// Connected reports whether the user has chosen a model.
func (a *App) Connected() bool { return a.Model().Chosen() }

// Chosen reports whether c names a model at all. A plugin's provider may need no
// address.
func (c ModelChoice) Chosen() bool {
	return c.BaseURL != "" || !strings.EqualFold(c.Provider, settings.Defaults().Model.Provider)
}

// model connects the one that the user has chosen for a purpose.
func (a *App) model(ctx context.Context, purpose chat.Purpose) (chat.Model, error) {
	s, choice := a.settings.Get(), a.Model()
	profile, own := s.Profiles[map[chat.Purpose]string{chat.ForVision: s.Vision, chat.ForBackground: s.Background}[purpose]]
	if own {
		choice = choiceOf(profile)
	}
	model, err := a.connect(ctx, choice)
	if own {
		model.Patience = seconds(profile.Patience)
	}
	model.Blind = s.Vision != "" && purpose != chat.ForVision
	return model, err
}

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }

// connect is locate, and then has a provider that runs its own server start that.
func (a *App) connect(ctx context.Context, choice ModelChoice) (chat.Model, error) {
	model, err := a.locate(ctx, choice)
	if err != nil || model.Provider.Launch == nil {
		return model, err
	}
	at, err := model.Provider.Launch(ctx, choice.Name)
	if err != nil {
		return model, err
	}
	model, err = a.locate(ctx, ModelChoice{Provider: at.Provider, BaseURL: at.BaseURL, Name: at.Model, Window: at.Window, Key: &keys.Secret{Value: at.APIKey}})
	if err == nil && model.Provider.Launch != nil {
		err = fmt.Errorf("the provider %q names %q, which speaks no protocol", choice.Provider, at.Provider)
	}
	return model, err
}

func (a *App) locate(ctx context.Context, choice ModelChoice) (chat.Model, error) {
	if !choice.Chosen() {
		return chat.Model{}, ErrNoModel
	}
	if err := cmp.Or(checkAddress(choice.BaseURL), a.awaitStart(ctx)); err != nil {
		return chat.Model{}, err
	}
	provider, err := a.provider(choice.Provider)
	if err != nil {
		return chat.Model{}, err
	}
	key, err := a.keyFor(choice)
	s := a.settings.Get()
	return chat.Model{
		Provider:   provider,
		Connection: pluginapi.Connection{BaseURL: choice.BaseURL, APIKey: strings.TrimSpace(key), Model: choice.Name, Proxy: s.Proxy},
		Patience:   seconds(s.Model.Patience),
		Window:     cmp.Or(choice.Window, settings.Defaults().Model.Window),
		Notify:     func(text string) { a.warnOnce(text, Notice(text)) },
	}, err
}

// provider takes a name in any letter case.
func (a *App) provider(name string) (pluginapi.Provider, error) {
	names := a.loader.Catalog().Names(pluginapi.SurfaceProvider)
	if i := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) }); i >= 0 {
		name = names[i]
	}
	return provided[pluginapi.Provider](a, pluginapi.SurfaceProvider, name)
}

// CheckProvider reports a name that no running plugin's provider has.
func (a *App) CheckProvider(name string) error {
	_, err := a.provider(name)
	return err
}

// keyFor sends a key only to the origin that it was given for.
func (a *App) keyFor(choice ModelChoice) (string, error) {
	if choice.Key != nil {
		return cmp.Or(choice.Key.Value, a.variable(choice.Key.Variable)), nil
	}
	if key := a.variable("TOMO_API_KEY"); key != "" && (!a.Connected() || origin(choice.BaseURL) == origin(a.Model().BaseURL)) {
		return key, nil
	}
	return a.keys.Get(origin(choice.BaseURL))
}
