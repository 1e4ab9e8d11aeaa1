// Package agents compiles a recipe, the character and what the running plugins
// contribute into a chat.Agent. An agent's list of plugins is its only feature switch.
package agents

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"tomo/app/character"
	"tomo/app/character/lore"
	"tomo/app/surface"
	"tomo/app/yamlfile"
	"tomo/chat"
	"tomo/pluginapi"
)

// MainDescription is the main agent's, unless the settings give another.
const MainDescription = "Your companion, with every ability that is switched on."

// Host is the id of the host's own contributions, which every agent activates.
const Host = "host"

// Options are all that an agent's identity is made from.
type Options struct {
	Catalog   surface.Catalog
	Character character.Character
	User      string // the user's name; may be empty
	Window    int    // how many tokens the model can hold
	// Defined are the user's recipes.
	Defined []pluginapi.Agent
	// Known are the ids of all plugins, whether they run or not.
	Known []string
	// Warn hears of what has been left out of an agent, each time that it is.
	Warn func(error)
	// Now and Transcript, which returns a task's entries, serve the character's macros and lore.
	Now        func() time.Time
	Transcript func(task int64) []chat.Entry
}

// A Compiler is good for as long as its Options are true.
type Compiler struct {
	Options
	compiled sync.Map // of build, by Role
	lore     func() *lore.Book
}

// A Role is an agent as it is about to be used.
type Role struct {
	Name string
	// Delegated leaves out the character, and ReadOnly is inherited from a parent.
	Delegated, ReadOnly bool
}

// New returns a Compiler.
func New(opts Options) *Compiler {
	return &Compiler{Options: opts, lore: sync.OnceValue(func() *lore.Book {
		book, err := opts.Character.Lore(opts.User)
		if err != nil {
			opts.Warn(err)
		}
		book.Stand(opts.Window / 4) // the share that SillyTavern gives to lore
		return book
	})}
}

// names lists all agents, main first, and resolves none.
func (c *Compiler) names() []string {
	names := c.Catalog.Names(pluginapi.SurfaceAgent)
	for _, a := range c.Defined {
		names = append(names, a.Name)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == pluginapi.MainAgent })
	slices.Sort(names)
	return append([]string{pluginapi.MainAgent}, slices.Compact(names)...)
}

func (c *Compiler) public() []string { return slices.DeleteFunc(c.names(), surface.IsInternal) }

// List returns the agents that the user can pick. One that is wrong has that as its description.
func (c *Compiler) List() (list []surface.Agent) {
	for _, name := range c.public() {
		a, err := c.Recipe(name)
		if err == nil {
			_, err = c.activated(a)
		}
		if err != nil {
			a.Name, a.Description = name, "It cannot be used: "+err.Error()
		}
		list = append(list, a)
	}
	return list
}

// Recipe finds an agent by its name.
func (c *Compiler) Recipe(name string) (surface.Agent, error) {
	defined := slices.DeleteFunc(slices.Clone(c.Defined), func(a pluginapi.Agent) bool { return a.Name != name })
	contributed, found := surface.Find[surface.Agent](c.Catalog, pluginapi.SurfaceAgent, name)
	switch {
	case len(defined) > 1:
		return contributed, fmt.Errorf("the settings define the agent %q twice", name)
	case len(defined) == 1 && found:
		return contributed, fmt.Errorf("the settings define the agent %q, which the plugin %q already provides; rename yours", name, contributed.Plugin)
	case found:
		return contributed, nil
	case name == pluginapi.MainAgent:
		main := append(defined, pluginapi.Agent{Name: name})[0]
		main.Description = cmp.Or(main.Description, MainDescription)
		defined = []pluginapi.Agent{main}
	case len(defined) == 0:
		return contributed, fmt.Errorf("there is no agent %q; %s", name, yamlfile.Suggest(name, c.public()))
	}
	if err := surface.CheckAgent(defined[0]); err != nil {
		return contributed, fmt.Errorf("the agent %q in the settings: %w", name, err)
	}
	return surface.Agent{Agent: defined[0]}, nil
}

// activated returns the ids of an agent's plugins.
func (c *Compiler) activated(a surface.Agent) ([]string, error) {
	ids := a.Plugins
	switch {
	case ids == nil && a.Name == pluginapi.MainAgent:
		return c.Known, nil
	case ids == nil:
		return []string{"fs", "web", Host}, nil
	}
	for _, id := range ids {
		if !slices.Contains(c.Known, id) {
			return nil, fmt.Errorf("the agent %q activates the plugin %q, and there is none; %s", a.Name, id, yamlfile.Suggest(id, c.Known))
		}
	}
	return append(slices.Clip(ids), Host), nil
}

// roster returns the agents that one may delegate to. A fault in one that a plugin has
// brought along unasked only leaves that one out.
func (c *Compiler) roster(a surface.Agent, active func(surface.Entry) bool) (roster []pluginapi.Agent, err error) {
	names, optional := slices.Clone(a.Agents), map[string]bool{}
	if names == nil && a.Name == pluginapi.MainAgent {
		for _, e := range c.Catalog[pluginapi.SurfaceAgent] {
			if active(e) {
				names, optional[e.Name] = append(names, e.Name), true
			}
		}
		for _, defined := range c.Defined {
			names = append(names, defined.Name)
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name == a.Name || surface.IsInternal(name) })
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		child, err := c.Recipe(name)
		if err == nil {
			_, err = c.activated(child)
		}
		switch {
		case surface.IsInternal(name):
			return nil, fmt.Errorf("the agent %q cannot delegate to %q, which is internal", a.Name, name)
		case err == nil:
			roster = append(roster, child.Agent)
		case optional[name]:
			c.Warn(fmt.Errorf("%s cannot delegate to %s: %w", a.Name, name, err))
		default:
			return nil, fmt.Errorf("the agent %q may delegate to %q, but %w", a.Name, name, err)
		}
	}
	return roster, nil
}

// admits reports whether an agent has a tool of one of its plugins.
func admits(a pluginapi.Agent, t chat.Tool) bool {
	return (a.Tools == nil || slices.Contains(a.Tools, t.Name)) && (!a.ReadOnly || t.Effect == pluginapi.EffectRead)
}
