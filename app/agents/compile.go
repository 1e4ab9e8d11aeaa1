package agents

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"tomo/app/surface"
	"tomo/chat"
	"tomo/pluginapi"
)

// A build is an agent without what its session packs supply.
type build struct {
	agent   chat.Agent
	recipe  pluginapi.Agent
	packs   []surface.SessionPack
	partial bool // a control tool has failed to mount, and may not next time
}

// Compile returns an agent, ready for a turn in a workspace.
func (c *Compiler) Compile(ctx context.Context, role Role, workspace pluginapi.Workspace) (chat.Agent, error) {
	b, ok := c.compiled.Load(role)
	if !ok {
		var err error
		if b, err = c.build(ctx, role); err != nil {
			return chat.Agent{}, err
		}
		if !b.(build).partial {
			c.compiled.Store(role, b)
		}
	}
	return c.open(ctx, b.(build), workspace), nil
}

// An activation picks out the contributions of an agent's plugins, and notes which of
// those have any. One that has none, an observer say, is no part of its identity.
type activation struct {
	plugins []string
	used    map[string]bool
}

func (a activation) has(e surface.Entry) bool { return slices.Contains(a.plugins, e.Plugin) }

func (a activation) take(e surface.Entry) bool {
	if a.has(e) {
		a.used[e.Plugin] = true
	}
	return a.has(e)
}

func (c *Compiler) build(ctx context.Context, role Role) (b build, err error) {
	recipe, err := c.Recipe(role.Name)
	if err != nil {
		return b, err
	}
	recipe.ReadOnly = recipe.ReadOnly || role.ReadOnly
	on := activation{used: map[string]bool{}}
	if on.plugins, err = c.activated(recipe); err != nil {
		return b, err
	}
	roster, err := c.roster(recipe, on.take)
	if err != nil {
		return b, err
	}
	controls, mounted := c.mount(ctx, recipe.Agent, roster, on)
	a := chat.Agent{
		Tools:      slices.DeleteFunc(surface.From[chat.Tool](c.Catalog, pluginapi.SurfaceTool, on.take), func(t chat.Tool) bool { return !admits(recipe.Agent, t) }),
		Controls:   controls,
		Residents:  surface.From[chat.Resident](c.Catalog, pluginapi.SurfaceContentKind, on.take),
		Intake:     surface.From[chat.IntakeSource](c.Catalog, pluginapi.SurfaceReminderProvider, on.take),
		Transforms: surface.From[chat.Transform](c.Catalog, pluginapi.SurfaceToolResultTransform, on.take),
		Context: slices.Concat(
			surface.From[chat.ContextSource](c.Catalog, pluginapi.SurfaceContextProvider, on.has),
			surface.From[chat.ContextSource](c.Catalog, pluginapi.SurfaceReminder, on.take)),
	}
	if recipe.Internal() {
		a.Owner = recipe.Plugin
	}
	if a.Policy, err = c.policy(on); err != nil {
		return b, err
	}
	b = build{recipe: recipe.Agent, partial: !mounted, packs: surface.From[surface.SessionPack](c.Catalog, pluginapi.SurfaceSessionPack, on.take)}
	prompt := c.prompt(recipe, role.Delegated, surface.From[surface.Fragment](c.Catalog, pluginapi.SurfacePromptFragment, on.take))
	a.Identity = identify(a, recipe.Agent, roster)
	a.Identity.Prompt, a.Identity.Plugins = prompt, slices.Sorted(maps.Keys(on.used))
	if recipe.Output != nil {
		a.Identity.Output, a.CheckAnswer, err = surface.CompileSchema(recipe.Output)
	}
	a.Hash, a.Residents = a.Identity.Hash(), append([]chat.Resident{environment()}, a.Residents...)
	if !role.Delegated && !recipe.Internal() {
		a.Residents, a.Context = append(a.Residents, c.greeting()), c.around(a.Context)
	}
	b.agent = a
	return b, err
}

func identify(a chat.Agent, recipe pluginapi.Agent, roster []pluginapi.Agent) chat.Identity {
	id := chat.Identity{Name: recipe.Name, Policy: a.Policy.Name, Skills: recipe.Skills, ReadOnly: recipe.ReadOnly}
	for _, t := range a.Tools {
		id.Tools = append(id.Tools, t.ToolDeclaration)
	}
	for _, t := range a.Controls {
		id.Controls = append(id.Controls, t.ToolSpec)
	}
	for _, r := range a.Residents {
		id.Kinds = append(id.Kinds, r.Name)
	}
	for _, child := range roster {
		id.Spawnable = append(id.Spawnable, child.Name)
	}
	return id
}

// policy is that of an activated plugin, or else the default.
func (c *Compiler) policy(on activation) (pluginapi.Policy, error) {
	own := func(e surface.Entry) bool { return e.Name != pluginapi.DefaultPolicy && on.take(e) }
	if found := surface.From[pluginapi.Policy](c.Catalog, pluginapi.SurfacePolicy, own); len(found) > 0 {
		return found[0], nil
	}
	policy, ok := surface.Find[pluginapi.Policy](c.Catalog, pluginapi.SurfacePolicy, pluginapi.DefaultPolicy)
	if !ok {
		return policy, errors.New("no policy is running")
	}
	return policy, nil
}

func (c *Compiler) mount(ctx context.Context, recipe pluginapi.Agent, roster []pluginapi.Agent, on activation) (tools []chat.ControlTool, all bool) {
	all = true
	for _, mount := range surface.From[surface.ControlTool](c.Catalog, pluginapi.SurfaceControlTool, on.take) {
		if tool, ok, err := mount(context.WithoutCancel(ctx), recipe, roster); err != nil {
			all = false
			c.Warn(err)
		} else if ok {
			tools = append(tools, tool)
		}
	}
	return tools, all
}

// open adds what the session packs supply now.
func (c *Compiler) open(ctx context.Context, b build, workspace pluginapi.Workspace) chat.Agent {
	a := b.agent
	a.Tools, a.Residents = slices.Clip(a.Tools), slices.Clip(a.Residents)
	owners := map[string]string{chat.FindTools: "tomo", chat.CallDeferred: "tomo"}
	for _, e := range slices.Concat(c.Catalog[pluginapi.SurfaceTool], c.Catalog[pluginapi.SurfaceControlTool]) {
		owners[e.Name] = e.Plugin
	}
	for _, open := range b.packs {
		pack := open(ctx, pluginapi.Session{
			Agent:     surface.Copy(b.recipe),
			Workspace: pluginapi.Workspace{Folders: slices.Clone(workspace.Folders), Private: slices.Clone(workspace.Private)},
			Servers:   surface.All[pluginapi.MCPServer](c.Catalog, pluginapi.SurfaceMCPServer),
			Skills:    surface.All[pluginapi.Skills](c.Catalog, pluginapi.SurfaceSkills),
		})
		for _, err := range pack.Problems {
			c.Warn(err)
		}
		for _, t := range pack.Tools {
			if owner, taken := owners[t.Name]; taken {
				c.Warn(fmt.Errorf("plugin %q supplies the tool %q, which plugin %q already provides, so it is refused; rename one, or disable %[3]q", t.Plugin, t.Name, owner))
			} else if owners[t.Name] = t.Plugin; admits(b.recipe, t) {
				a.Tools = append(a.Tools, t)
			}
		}
		a.Residents = append(a.Residents, pack.Residents...)
	}
	for _, name := range b.recipe.Tools {
		if owners[name] == "" {
			c.Warn(fmt.Errorf("the agent %q lists the tool %q, which no running plugin offers", b.recipe.Name, name))
		}
	}
	return a
}
