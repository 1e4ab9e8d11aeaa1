package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tomo/chat"
	"tomo/pluginapi"
)

const mostFound = 50

// gated is the app's side of pluginapi.Gated, for one plugin.
type gated struct {
	app    *App
	plugin string
}

// caller is the task that the plugin is acting for, if any.
func (g gated) caller(ctx context.Context) pluginapi.Task {
	task := chat.CallerOf(ctx)
	task.Source, task.Workspace = cmp.Or(task.Source, pluginapi.SourcePlugin), g.app.workspace()
	return task
}

func (g gated) Complete(ctx context.Context, req pluginapi.ModelRequest) (pluginapi.ModelReply, error) {
	model, err := g.app.model(ctx, chat.ForBackground)
	if err != nil {
		return pluginapi.ModelReply{}, err
	}
	relay := g.app.newRelay(g.app.Character())
	relay.publish(chat.RequestStarted{Model: model.Connection.Model})
	reply, err := model.Ask(ctx, req, func(pluginapi.Delta) {})
	relay.publish(chat.RequestEnded{Model: model.Connection.Model, Reply: reply, Err: err})
	return pluginapi.ModelReply{Message: reply.Message, Usage: reply.Usage}, err
}

func (g gated) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	choice := g.app.Model()
	if choice.Name = choice.Embedding; choice.Name == "" || !choice.Chosen() {
		return nil, pluginapi.ErrNoEmbeddings
	}
	model, err := g.app.locate(ctx, choice)
	if err != nil || len(texts) == 0 {
		return nil, err
	}
	return model.Provider.Embed(ctx, model.Connection, texts)
}

func (g gated) ChooseModel(_ context.Context, at pluginapi.Endpoint) error {
	if err := g.app.CheckProvider(at.Provider); err != nil {
		return err
	}
	return g.app.SaveModel(ModelChoice{Provider: at.Provider, BaseURL: at.BaseURL, Name: at.Model, Window: at.Window})
}

func (g gated) Conversations(context.Context) (list []pluginapi.Conversation, err error) {
	all, err := g.app.Conversations()
	for _, c := range all {
		list = append(list, pluginapi.Conversation{ID: c.ID, Title: c.Title, Updated: c.Updated})
	}
	return list, err
}

func (g gated) Messages(_ context.Context, task int64) (said []pluginapi.Said, err error) {
	if task == 0 {
		return nil, chat.ErrNoTask
	}
	state, err := g.app.History(task)
	for _, e := range state.Entries {
		if e.Text != "" && (!e.Note || e.Reports != nil) && !e.Retried {
			said = append(said, pluginapi.Said{Task: task, Seq: e.Seq, Time: e.Time, Role: e.Role, Source: e.Source, Text: e.Text})
		}
	}
	return said, err
}

// SearchHistory leaves out what an edit or a retry has taken back.
func (g gated) SearchHistory(_ context.Context, task int64, words string) (live []pluginapi.Said, err error) {
	found, err := g.app.Search(chat.Query{Words: words, Task: task, Character: g.app.Character().ID, Limit: mostFound})
	entries := map[int64][]chat.Entry{}
	for _, said := range found {
		if _, read := entries[said.Task]; !read {
			c, err := g.app.openTask(said.Task)
			if err != nil {
				return nil, err
			}
			entries[said.Task] = c.State().Entries
		}
		if slices.ContainsFunc(entries[said.Task], func(e chat.Entry) bool { return e.Seq == said.Seq && !e.Retried }) {
			live = append(live, said)
		}
	}
	return live, err
}

func (g gated) RunAgent(ctx context.Context, agent, goal string) (string, error) {
	e, err := g.engine(ctx)
	if err != nil {
		return "", err
	}
	recipe, err := g.app.agents().Recipe(agent)
	if err != nil {
		return "", err
	} else if recipe.Internal() && recipe.Plugin != g.plugin {
		return "", fmt.Errorf("the agent %q is internal, and only its plugin runs it", agent)
	}
	return e.Run(ctx, g.plugin, pluginapi.Spawn{Agent: agent, Goal: goal})
}

func (g gated) CallTool(ctx context.Context, name, arguments string) (string, error) {
	e, err := g.engine(ctx)
	if err != nil {
		return "", err
	}
	return e.CallTool(ctx, name, arguments)
}

func (g gated) engine(ctx context.Context) (chat.Engine, error) {
	return g.app.aside(ctx, pluginapi.MainAgent, g.caller(ctx))
}
