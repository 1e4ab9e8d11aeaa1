package app

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"runtime"
	"strconv"

	"tomo/app/agents"
	"tomo/app/settings"
	"tomo/app/surface"
	"tomo/chat"
	"tomo/pluginapi"
)

func (a *App) openPool() error {
	const variable = "TOMO_MAX_SUBTASK_CONCURRENCY"
	size := min(8, runtime.NumCPU())
	if text := a.variable(variable); text != "" {
		if size, _ = strconv.Atoi(text); size < 1 {
			return fmt.Errorf("%s must be a whole number above zero, not %q", variable, text)
		}
	}
	a.pool = chat.NewPool(cmp.Or(a.opts.Host.Concurrency, size))
	return nil
}

// agents returns the compiler for the plugins, the character and the settings as they are now.
func (a *App) agents() *agents.Compiler {
	catalog, known := a.loader.Catalog(), a.loader.IDs()
	defined, user, window := a.settings.Get().Recipes(), a.settings.Get().UserName, a.Model().Window
	a.mu.Lock()
	defer a.mu.Unlock()
	c, who := a.compiler, a.subtitled(a.character)
	if c == nil || !catalog.Same(c.Catalog) || !reflect.DeepEqual([]any{known, defined, user, window, who}, []any{c.Known, c.Defined, c.User, c.Window, c.Character}) {
		a.compiler = agents.New(agents.Options{
			Catalog: catalog, Character: who, User: user, Window: window, Defined: defined, Known: known,
			Now: a.opts.Clock.Wall, Transcript: a.entries,
			Warn: func(err error) { a.warnOnce(err.Error(), err) },
		})
	}
	return a.compiler
}

// entries returns what a task holds. Lore can do without what cannot be read.
func (a *App) entries(task int64) []chat.Entry {
	c, err := a.openTask(task)
	if err != nil {
		return nil
	}
	return c.State().Entries
}

// engine compiles the agent of that name to talk to the user, and wires it.
func (a *App) engine(ctx context.Context, name string) (chat.Engine, error) {
	if err := a.awaitStart(ctx); err != nil {
		return chat.Engine{}, err
	}
	if surface.IsInternal(name) {
		return chat.Engine{}, fmt.Errorf("the agent %q is internal, and only its plugin runs it", name)
	}
	a.freshenCharacter()
	e := chat.Engine{Wiring: a.wiring(), Task: pluginapi.Task{Workspace: a.workspace()}}
	var err error
	e.Agent, err = a.agents().Compile(ctx, agents.Role{Name: name}, e.Task.Workspace)
	return e, err
}

func (a *App) wiring() chat.Wiring {
	// An agent that is compiled without a transform lacks it for the whole turn.
	who, unprotected := a.Character(), a.loader.Unprotected()
	w := chat.Wiring{
		Model: a.model, User: a.user, Emit: a.newRelay(who).pass, Now: a.opts.Clock.Wall,
		Rules:   func() chat.Rules { return a.rules(unprotected) },
		Leaving: func() bool { return a.life.Err() != nil || a.opts.Life.Err() != nil },
		Observe: func(r pluginapi.Record) {
			for _, observe := range surface.All[surface.Observer](a.loader.Catalog(), pluginapi.SurfaceObserver) {
				observe(r)
			}
		},
		Delegation: chat.Delegation{Store: a.database, Character: who.ID, Pool: a.pool},
	}
	w.Compile = func(ctx context.Context, name string, readOnly bool) (chat.Agent, error) {
		return a.agents().Compile(ctx, agents.Role{Name: name, Delegated: true, ReadOnly: readOnly}, a.workspace())
	}
	if a.opts.Attended {
		w.Wake = a.report
	}
	return w
}

// AgentName is that of the agent that the user talks to.
func (a *App) AgentName() string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return cmp.Or(a.agent, a.settings.Get().Agent, pluginapi.MainAgent)
}

// Agents lists those that the user can pick.
func (a *App) Agents() []surface.Agent { return a.agents().List() }

// UseAgent has another agent take the next turn, and those after it.
func (a *App) UseAgent(ctx context.Context, name string) error {
	if _, err := a.engine(ctx, name); err != nil {
		return err
	}
	a.mu.Lock()
	a.agent = ""
	a.mu.Unlock()
	return a.change(func(s *settings.Settings) { s.Agent = name })
}

// change updates the settings, and tells the front end.
func (a *App) change(update func(*settings.Settings)) error {
	defer a.front.Changed()
	return a.settings.Update(update)
}

// Tools lists the agent's tools, the deferred ones too.
func (a *App) Tools(ctx context.Context) ([]chat.Tool, error) {
	e, err := a.engine(ctx, a.AgentName())
	return e.Agent.Tools, err
}

// userTask stands for the user acting outside any turn.
func (a *App) userTask() pluginapi.Task {
	return pluginapi.Task{Source: pluginapi.SourceUser, Workspace: a.workspace()}
}

// CallTool runs a tool as the model would, with the same guards and approval.
func (a *App) CallTool(ctx context.Context, name, arguments string) (string, error) {
	e, err := a.aside(ctx, a.AgentName(), a.userTask())
	if err != nil {
		return "", err
	}
	return e.CallTool(ctx, name, arguments)
}

// aside is an engine for work outside the conversation. Whoever asked for it shows the
// result, so only the plugins are told.
func (a *App) aside(ctx context.Context, agent string, task pluginapi.Task) (chat.Engine, error) {
	e, err := a.engine(ctx, agent)
	e.Wiring.Emit, e.Task = a.newRelay(a.Character()).publish, task
	return e, err
}

// NextRequest composes what the model would be sent now, and sends nothing.
func (a *App) NextRequest(ctx context.Context) (chat.Request, chat.Identity, error) {
	e, err := a.engine(ctx, a.AgentName())
	if err != nil {
		return chat.Request{}, chat.Identity{}, err
	}
	c, err := a.conversation()
	if err != nil {
		return chat.Request{}, chat.Identity{}, err
	}
	return e.Preview(ctx, c), e.Agent.Identity, nil
}
