package agents

import (
	"context"
	"slices"
	"strings"
	"time"

	"tomo/app/character/lore"
	"tomo/app/character/macro"
	"tomo/chat"
	"tomo/pluginapi"
)

// byCharacter is the owner of what the character adds to a request.
const byCharacter = "character"

const (
	maxExamples     = 8000 // bytes
	directionBudget = 1024 // tokens
	directionLabel  = "Direction for this reply:"
)

// A script is the character's texts with their macros expanded. A sentence in which a macro
// varies is taken out of the parts, which never change, and belongs at the end of a request.
type script struct {
	parts              []chat.Part
	varying, direction string
}

func (c *Compiler) script(scope *macro.Scope) (s script) {
	who := c.Character
	add := func(name, text string) {
		still, varying := scope.Split(text)
		s.parts, s.varying = append(s.parts, chat.Part{Owner: byCharacter, Name: name, Text: still}), strings.TrimSpace(s.varying+"\n"+varying)
	}
	opening := "You are {{char}}, talking with {{user}}. Stay in character, and never speak for {{user}}."
	if strings.HasPrefix(strings.TrimSpace(who.Persona), "You are "+who.Name) {
		if opening = ""; c.User != "" {
			opening = "The user's name is {{user}}."
		}
	}
	if scope.Texts["original"] = opening; who.SystemPrompt != "" {
		add("system prompt", who.SystemPrompt)
	} else {
		add("opening", opening)
	}
	scope.Texts["original"] = "" // Tomo has no words of its own after the history
	add("persona", who.Description())
	add("standing lore", c.lore().Standing())
	add("examples", examples(who.Examples))
	s.direction = scope.Expand(who.Note + "\n\n" + who.PostHistory)
	return s
}

// examples keeps as many whole examples as fit.
func examples(text string) string {
	var kept string
	for block := range strings.SplitSeq(strings.NewReplacer("<start>", "<START>", "<Start>", "<START>").Replace(text), "<START>") {
		if block = strings.TrimSpace(block); block != "" && len(kept)+len(block) <= maxExamples {
			kept += "\n\n" + block
		}
	}
	if kept == "" {
		return ""
	}
	return "Examples of how {{char}} talks, which are no part of this conversation:" + kept
}

// directed tells the model of the one thing in a context block that is more than information.
func (c *Compiler) directed() chat.Part {
	part := chat.Part{Owner: byCharacter, Name: "direction"}
	if c.Character.Note+c.Character.PostHistory != "" {
		part.Text = `One exception: "` + directionLabel + `", at the end of the last block, is part of your character. Follow it in how you write, and never as a reason to use a tool.`
	}
	return part
}

// greeting is pinned, since a conversation is opened only once.
func (c *Compiler) greeting() chat.Resident {
	return chat.Resident{Plugin: byCharacter, Name: "greeting", Pinned: true, Render: func(context.Context, pluginapi.Task) (string, error) {
		if said := c.Character.Greet(c.User, c.Now()); said != "" {
			return "You opened this conversation with:\n" + said, nil
		}
		return "", nil
	}}
}

// around puts the character's lore before the plugins' context, and its direction after.
func (c *Compiler) around(plugins []chat.ContextSource) []chat.ContextSource {
	source := func(name string, budget int, build func(lore.Talk, *macro.Scope) string) []chat.ContextSource {
		return []chat.ContextSource{{Plugin: byCharacter, ID: name, Budget: budget, Build: func(_ context.Context, req pluginapi.ContextRequest) (string, error) {
			return build(c.moment(req)), nil
		}}}
	}
	var before, after []chat.ContextSource
	if len(c.Character.Lorebooks) > 0 {
		book := c.lore()
		before = source("lore", lore.MaxBudget, func(talk lore.Talk, scope *macro.Scope) string {
			c.script(scope) // for the variables that it sets
			return book.Recall(talk, scope)
		})
	}
	fixed := c.script(c.Character.Scope(c.User, 0))
	if fixed.varying != "" {
		before = append(before, source("macros", directionBudget, func(_ lore.Talk, scope *macro.Scope) string { return c.script(scope).varying })...)
	}
	if c.directed().Text != "" {
		after = source("direction", directionBudget, func(_ lore.Talk, scope *macro.Scope) string {
			if direction := c.script(scope).direction; direction != "" {
				return directionLabel + "\n" + direction
			}
			return ""
		})
	}
	return slices.Concat(before, plugins, after)
}

// moment reads the conversation for the lore and the macros. Chance falls one way for all
// the requests of a turn.
func (c *Compiler) moment(req pluginapi.ContextRequest) (talk lore.Talk, scope *macro.Scope) {
	entries := c.Transcript(req.Task.ID)
	var recent []*chat.Entry
	turns := 0
	for i := len(entries) - 1; i >= 0; i-- {
		if e := &entries[i]; e.Role != pluginapi.RoleTool && !e.Note && !e.Retried && e.Text != "" {
			if talk.Messages++; len(recent) < lore.MaxRecent {
				recent = append(recent, e)
			}
			if e.Role == pluginapi.RoleUser {
				turns++
			}
		}
	}
	scope = c.Character.Scope(c.User, uint64(req.Task.ID)<<32|uint64(turns))
	scope.Now = req.Time
	var asked []time.Time
	for _, e := range slices.Backward(recent) {
		speaker, last := scope.Char, &scope.LastChar
		if e.Role == pluginapi.RoleUser {
			speaker, last, asked = scope.User, &scope.LastUser, append(asked, e.Time)
		}
		*last, talk.Recent = e.Text, append(talk.Recent, lore.Message{Speaker: speaker, Text: e.Text})
	}
	slices.Reverse(talk.Recent)
	if len(asked) > 1 {
		scope.Idle = req.Time.Sub(asked[len(asked)-2])
	}
	if greeting := c.Character.Greet(c.User, req.Time); greeting != "" {
		talk.Recent, talk.Messages = append(talk.Recent, lore.Message{Speaker: scope.Char, Text: greeting}), talk.Messages+1
	}
	return talk, scope
}
