package app

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"tomo/app/character"
	"tomo/app/surface"
	"tomo/chat"
	"tomo/pluginapi"
)

//go:embed protocol.md
var protocol string

// engine assembles the agent from the character and the running plugins.
func (a *App) engine(ctx context.Context) (chat.Engine, error) {
	if err := a.awaitStart(ctx); err != nil {
		return chat.Engine{}, err
	}
	catalog, who := a.loader.Catalog(), a.Character()
	policies := surface.All[pluginapi.Policy](catalog, pluginapi.SurfacePolicy)
	if len(policies) == 0 {
		return chat.Engine{}, errors.New("no policy is running")
	}
	return chat.Engine{
		Agent: chat.Agent{
			Prompt:    systemPrompt(who, catalog),
			Residents: []chat.Part{{Owner: "tomo", Name: "environment", Text: "The user's computer runs " + systemName() + "."}},
			Tools:     surface.All[chat.Tool](catalog, pluginapi.SurfaceTool),
			Context:   surface.All[chat.ContextSource](catalog, pluginapi.SurfaceContextProvider),
			Policy:    policies[0],
		},
		Wiring: chat.Wiring{Model: a.model, Approve: a.front.Approve, Emit: a.newRelay(who).pass, Now: a.now},
	}, nil
}

func systemPrompt(who character.Character, catalog surface.Catalog) []chat.Part {
	persona := strings.TrimSpace(who.Persona)
	if persona == "" {
		persona = "You are " + who.Name + "."
	}
	before := []chat.Part{{Owner: "character", Name: "persona", Text: persona}}
	after := []chat.Part{{Owner: "tomo", Name: "protocol", Text: strings.TrimSpace(protocol)}}
	if faces := who.Expressions(); len(faces) > 1 {
		text := fmt.Sprintf("To change your face, start a sentence with one of these tags: [%s].", strings.Join(faces, "] ["))
		after = append(after, chat.Part{Owner: "character", Name: "expressions", Text: text})
	}
	for _, e := range catalog[pluginapi.SurfacePromptPatch] {
		patch := e.Value.(pluginapi.PromptPatch)
		if patch.System != "" {
			before = append(before, chat.Part{Owner: e.Plugin, Name: e.Name, Text: patch.System})
		}
		if patch.Protocol != "" {
			after = append(after, chat.Part{Owner: e.Plugin, Name: e.Name, Text: patch.Protocol})
		}
	}
	return append(before, after...)
}

func systemName() string {
	switch runtime.GOOS {
	case "darwin":
		return "macOS"
	case "windows":
		return "Windows"
	case "linux":
		return "Linux"
	}
	return runtime.GOOS
}

// Tools lists the tools that the model is offered.
func (a *App) Tools(ctx context.Context) ([]chat.Tool, error) {
	e, err := a.engine(ctx)
	return e.Agent.Tools, err
}

// CallTool runs a tool as the model would, with the same checks and approval.
func (a *App) CallTool(ctx context.Context, name, arguments string) (string, error) {
	e, err := a.engine(ctx)
	if err != nil {
		return "", err
	}
	// The caller shows the result, so only the plugins are told.
	e.Wiring.Emit = a.newRelay(a.Character()).publish
	return e.CallTool(ctx, name, arguments)
}

// NextRequest composes what the model would be sent now, and sends nothing.
func (a *App) NextRequest(ctx context.Context) (chat.Request, error) {
	e, err := a.engine(ctx)
	if err != nil {
		return chat.Request{}, err
	}
	c, err := a.conversation()
	if err != nil {
		return chat.Request{}, err
	}
	return chat.Compose(ctx, e.Agent, c.State(), a.now()), nil
}
