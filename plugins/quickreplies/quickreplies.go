// Package quickreplies puts buttons in the input bar for the things that the user
// often says.
//
// It shows how views work: Build describes the present state, a callback changes
// that state, and the host builds again. Error messages and disabled buttons are
// worked out in Build, so they cannot fall out of step.
package quickreplies

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tomo/pluginapi"
)

const (
	repliesKey = "replies"

	maxReplies = 6
	maxLength  = 200
	maxCaption = 12 // the input bar is narrow
)

type plugin struct {
	ctx     pluginapi.PluginContext
	replies []string

	draft    string // what is typed in the panel
	selected string // the reply that Remove would remove
	failure  string // why the last change was not saved
}

// Init is the entry point that plugin.yaml names.
func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	p := &plugin{ctx: ctx, replies: []string{"Go on", "Why?", "Thanks!"}}
	reg.ChatWidget(pluginapi.Panel{ID: "buttons", Title: "Quick replies", Build: p.buttons})
	reg.SettingsPanel(pluginapi.Panel{ID: "editor", Title: "Quick replies", Build: p.editor})

	// Get leaves the defaults alone if nothing has been saved.
	_, err := ctx.Store().Get(repliesKey, &p.replies)
	return err
}

func (p *plugin) buttons() pluginapi.View {
	if len(p.replies) == 0 {
		return nil
	}
	var row pluginapi.Row
	for _, reply := range p.replies {
		row = append(row, p.button(reply))
	}
	return row
}

func (p *plugin) button(reply string) pluginapi.Button {
	caption := reply
	if runes := []rune(reply); len(runes) > maxCaption {
		caption = string(runes[:maxCaption-1]) + "…"
	}
	// Two captions may be cut to the same text, so the ID tells them apart.
	return pluginapi.Button{ID: reply, Text: caption, Tooltip: reply, OnClick: func() { p.ctx.SetInput(reply) }}
}

func (p *plugin) editor() pluginapi.View {
	column := pluginapi.Column{
		pluginapi.List{ID: "replies", Items: p.replies, Selected: p.selected, OnSelect: func(i int) { p.selected = p.replies[i] }},
		pluginapi.Form{{
			Label: "New reply",
			Hint:  "Its button fills the input, for you to send.",
			Error: p.objection(),
			View: pluginapi.Entry{
				Value:    p.draft,
				OnChange: func(text string) { p.draft = text },
				OnSubmit: func(string) { p.add() },
			},
		}},
		pluginapi.Row{
			pluginapi.Button{Text: "Add", Primary: true, Disabled: !p.canAdd(), OnClick: p.add},
			pluginapi.Button{Text: "Remove", Tooltip: p.selected, Disabled: !slices.Contains(p.replies, p.selected), OnClick: p.remove},
		},
	}
	if p.failure != "" {
		column = append(column, pluginapi.Label{Text: p.failure, Style: pluginapi.StyleError})
	}
	return column
}

// objection says what is wrong with the draft. An empty one is not a mistake.
func (p *plugin) objection() string {
	reply := strings.TrimSpace(p.draft)
	switch {
	case reply == "":
		return ""
	case slices.Contains(p.replies, reply):
		return "You already have this one."
	case utf8.RuneCountInString(reply) > maxLength:
		return fmt.Sprintf("Keep it to %d characters.", maxLength)
	case len(p.replies) >= maxReplies:
		return fmt.Sprintf("There is room for %d. Remove one first.", maxReplies)
	}
	return ""
}

func (p *plugin) canAdd() bool { return strings.TrimSpace(p.draft) != "" && p.objection() == "" }

func (p *plugin) add() {
	if p.canAdd() && p.save(append(p.replies, strings.TrimSpace(p.draft))) {
		p.draft = ""
	}
}

func (p *plugin) remove() {
	kept := []string{}
	for _, reply := range p.replies {
		if reply != p.selected {
			kept = append(kept, reply)
		}
	}
	if p.save(kept) {
		p.selected = ""
	}
}

func (p *plugin) save(replies []string) bool {
	if err := p.ctx.Store().Set(repliesKey, replies); err != nil {
		p.failure = "Not saved: " + err.Error()
		return false
	}
	p.replies = replies
	p.failure = ""
	return true
}
