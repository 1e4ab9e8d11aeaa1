package skills

import (
	"fmt"
	"slices"
	"strings"

	"tomo/pluginapi"
)

const maxProblemsShown = 20

func (p *plugin) panel() pluginapi.View {
	p.mu.Lock()
	session, selected, opened := p.session, p.selected, p.revision != ""
	p.mu.Unlock()
	found, problems := p.scan(session)
	inUse := winners(found)
	slices.SortStableFunc(found, func(a, b *skill) int { return strings.Compare(a.name, b.name) })

	list := pluginapi.List{ID: "skills"}
	var detail pluginapi.Column
	for _, s := range found {
		line := fmt.Sprintf("%s, from %s", s.name, s.shelf.origin)
		if winner, _ := inUse.find(s.name); winner != s {
			line += fmt.Sprintf(" (shadowed by %s)", winner.place())
		}
		list.Items = append(list.Items, line)
		if s.place() == selected {
			list.Selected = line
			detail = pluginapi.Column{pluginapi.Label{Text: s.description}, pluginapi.Label{Text: s.place(), Style: pluginapi.StyleMuted}}
		}
	}
	list.OnSelect = func(i int) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.selected = found[i].place()
	}

	view := pluginapi.Column{list, detail}
	if len(found) == 0 {
		view = pluginapi.Column{pluginapi.Label{Text: "There are no skills."}}
	}
	for _, problem := range problems[:min(len(problems), maxProblemsShown)] {
		view = append(view, pluginapi.Label{Text: strings.ToUpper(problem[:1]) + problem[1:], Style: pluginapi.StyleError})
	}
	hint := p.host.Translate("To add one, put a folder with a SKILL.md in %s, or in .agents/skills in the workspace.", p.userDir())
	if !opened {
		hint += " " + p.host.Translate("Those of plugins and the workspace are listed after your next message.")
	}
	// The host builds the view again after a click.
	return append(view, pluginapi.Label{Text: hint, Style: pluginapi.StyleMuted}, pluginapi.Row{pluginapi.Button{Text: "Refresh", OnClick: func() {}}})
}
