package dialect

import (
	"fmt"
	"strings"

	"tomo/pluginapi"
)

const noLimits = "No model has refused tools, pictures or a reasoning effort."

func (l limit) String() string {
	return fmt.Sprintf("%s does not take %s.", l.source, strings.Join(l.lacks, " or "))
}

func (p *provider) panel() pluginapi.View {
	limits, err := p.known.limits()
	var view pluginapi.Column
	for _, l := range limits {
		view = append(view, pluginapi.Label{Text: l.String()}, pluginapi.Row{pluginapi.Button{
			ID: l.source, Text: "Forget", Tooltip: "Try them again in the next request",
			OnClick: func() {
				if err := p.known.forget(l.source); err != nil {
					p.ctx.ShowBubble(p.ctx.Translate("That could not be forgotten: %v", err))
				}
			},
		}})
	}
	switch {
	case err != nil:
		return append(view, pluginapi.Label{Text: err.Error(), Style: pluginapi.StyleError})
	case len(view) == 0:
		return pluginapi.Label{Text: noLimits, Style: pluginapi.StyleMuted}
	}
	return view
}

func (p *provider) command(args string) (string, error) {
	switch args {
	case "":
		limits, err := p.known.limits()
		if len(limits) == 0 {
			return noLimits, err
		}
		lines := make([]string, len(limits))
		for i, l := range limits {
			lines[i] = l.String()
		}
		return strings.Join(lines, "\n"), err
	case "forget":
		defer p.ctx.Redraw()
		sources, err := p.ctx.Store().Keys("")
		if err != nil {
			return "", err
		}
		return "Forgotten. The next request tries everything again.", p.known.forget(sources...)
	}
	return "", fmt.Errorf("send /%s to see what its models cannot take, or /%[1]s forget", p.Name)
}
