// Package almanac is a plugin as it was written for the first release.
package almanac

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"tomo/pluginapi"
)

// Season is declared in the manifest.
var Season = pluginapi.Tool{Description: "Name the season.", Risk: pluginapi.RiskLow, Handler: func() string { return "spring" }}

type sighting struct {
	Bird  string `json:"bird" jsonschema:"its name"`
	Count int    `json:"count,omitempty"`
}

type almanac struct{ pluginapi.PluginContext }

func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	a := almanac{ctx}
	reg.Tool(pluginapi.Tool{Name: "sight", Description: "Note a bird.", Risk: pluginapi.RiskLow, Effect: pluginapi.EffectEdit, Handler: a.sight})
	reg.Tool(pluginapi.Tool{
		Name: "strike", Description: "Strike a bird out.", Risk: pluginapi.RiskHigh, Deferred: true, Timeout: time.Minute,
		Parameters: map[string]any{"type": "object", "properties": map[string]any{"bird": map[string]any{"type": "string"}}},
		Handler: func(args map[string]any) error {
			return ctx.Store().ForCharacter().Delete(fmt.Sprint("bird/", args["bird"]))
		},
	})
	reg.PromptPatch(pluginapi.PromptPatch{ID: "keen", System: "You love birds.", Protocol: "Whistle first."})
	reg.ContextProvider(pluginapi.ContextProvider{ID: "place", Order: 50, Budget: 100, Build: func(r pluginapi.ContextRequest) (string, error) {
		return fmt.Sprintf("At %s, the %s said %s.", ctx.Config().Text("place"), r.Source, r.Input), nil
	}})
	reg.Command(pluginapi.Command{Name: "birds", Usage: "[watch]", Description: "List the birds.", Run: a.command, Complete: func(string) []string { return []string{"watch"} }})
	for _, hook := range []pluginapi.Hook{pluginapi.HookAppStart, pluginapi.HookCharacterLoaded, pluginapi.HookUserMessage, pluginapi.HookAIMessage} {
		reg.Hook(hook, func(e pluginapi.Event) { ctx.Log("heard", "event", e.Name, "text", e.Payload.Text("text")) })
	}
	ctx.Events().On(pluginapi.EventPetClicked, func(e pluginapi.Event) { ctx.SetInput(fmt.Sprint("poked at ", e.Payload.Int("x"))) })
	ctx.Events().On("almanac.sighted", func(e pluginapi.Event) { ctx.ShowBubble("A " + e.Payload.Text("bird") + "!") })
	ctx.OnShutdown(func() {
		if path, err := ctx.DataPath("closed.txt"); err == nil {
			_ = os.WriteFile(path, []byte(ctx.Manifest().Version), 0o600)
		}
	})
	a.addViews(reg)
	a.addToAgent(reg)
	addDevices(reg)
	return nil
}

func (a almanac) sight(_ context.Context, s sighting) (total sighting, err error) {
	if s.Bird == "" {
		return total, errors.New("which bird?")
	}
	total.Bird = s.Bird
	err = a.Store().ForCharacter().Update(func(tx pluginapi.Store) error {
		if _, err := tx.Get("bird/"+s.Bird, &total.Count); err != nil {
			return err
		}
		total.Count += max(s.Count, 1)
		return tx.Set("bird/"+s.Bird, total.Count)
	})
	a.Redraw()
	return total, errors.Join(err, a.Events().Publish("sighted", pluginapi.Values{"bird": s.Bird}))
}

func (a almanac) birds() (birds []string) {
	keys, _ := a.Store().ForCharacter().Keys("bird/")
	for _, key := range keys {
		birds = append(birds, strings.TrimPrefix(key, "bird/"))
	}
	return birds
}

func (a almanac) command(args string) (string, error) {
	ctx := context.Background()
	switch args {
	case "watch":
		stop := a.Every(time.Minute, func() { a.Speak("Still watching.", false) })
		a.After(150*time.Second, func() {
			stop()
			a.Go(func(context.Context) error { return errors.New("Dusk") }, func(err error) {
				a.Notify(err.Error())
				_ = a.RequestReply("The watch is over.")
			})
		})
		return "Watching.", nil
	case "guess":
		reply, err := a.Complete(ctx, pluginapi.ModelRequest{System: "Guess.", Messages: []pluginapi.Message{{Role: pluginapi.RoleUser, Text: "Small and brown."}}})
		return reply.Message.Text, err
	case "ask":
		return a.RunAgent(ctx, "birder", "Count the geese.")
	case "season":
		return a.CallTool(ctx, "season", "{}")
	case "recall":
		found, err := a.SearchHistory(ctx, 0, "heron")
		if len(found) == 0 {
			return "", err
		}
		return found[len(found)-1].Text, nil
	case "token":
		token, err := a.Secret("token")
		return fmt.Sprint(len(token), " characters"), err
	}
	return a.Translate("%s saw: %s", a.Character(), strings.Join(a.birds(), ", ")), nil
}
