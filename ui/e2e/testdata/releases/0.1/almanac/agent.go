package almanac

import (
	"context"
	"strings"

	"tomo/pluginapi"
)

func (a almanac) addToAgent(reg *pluginapi.Registry) {
	reg.Agent(pluginapi.Agent{Name: "birder", Description: "Counts birds.", Prompt: "You count birds.", Plugins: []string{"almanac"}})
	reg.ContentKind(pluginapi.ContentKind{Name: "almanac_guide", Render: func(t pluginapi.Task) (string, error) { return "A guide for " + t.Agent, nil }})
	reg.Reminder(pluginapi.Reminder{Name: "almanac-hush", Text: func(pluginapi.ContextRequest) string { return "Keep still." }})
	reg.ReminderProvider(pluginapi.ReminderProvider{Name: "almanac-echo", Provide: func(_ context.Context, _ pluginapi.Task, message string) (string, error) {
		return "Echo: " + message, nil
	}})
	reg.ControlTool(pluginapi.ControlTool{Name: "which_hide", Offer: pluginapi.Offer{Description: "Ask where to sit."}, Decide: func(pluginapi.ControlCall) (pluginapi.Control, error) {
		return pluginapi.Control{Ask: &pluginapi.Question{Text: "Which hide?", Choices: []string{"north hide", "south hide"}}}, nil
	}})
	reg.Guard(pluginapi.Guard{Name: "extinct", Check: func(try pluginapi.Attempt) (pluginapi.Verdict, error) {
		if try.Kind == pluginapi.AttemptTool && strings.Contains(try.Arguments, "dodo") {
			return pluginapi.Verdict{Ruling: pluginapi.Deny, Reason: "it is extinct"}, nil
		}
		return pluginapi.Verdict{}, nil
	}})
	reg.ToolResultTransform(pluginapi.ToolResultTransform{Name: "almanac-nests", Transform: func(r pluginapi.ToolResult) (string, error) {
		return strings.ReplaceAll(r.Text, "osprey", "(rare)"), nil
	}})
	reg.Observer(pluginapi.Observer{Name: "ends", Observe: func(r pluginapi.Record) {
		if r.Kind == "turn_ended" {
			a.Log("a turn has ended")
		}
	}})
	fixed := func(name, result string) []pluginapi.Tool {
		return []pluginapi.Tool{{Name: name, Description: "Look it up.", Risk: pluginapi.RiskLow, Handler: func() string { return result }}}
	}
	reg.SessionPack(pluginapi.SessionPack{Name: "almanac-weather", Open: func(context.Context, pluginapi.Session) (pluginapi.Pack, error) {
		return pluginapi.Pack{Tools: fixed("wind", "westerly"), Revision: "1"}, nil
	}})
	reg.MCPServer(pluginapi.MCPServer{Name: "sky", Tools: fixed("moon", "full")})
}
