package screen

import (
	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/manners"
)

func (s *schedule) panel() pluginapi.View {
	controls := manners.Controls{Host: s.host, Changed: s.follow}
	view := pluginapi.Column{
		pluginapi.Label{Style: pluginapi.StyleMuted, Text: "A picture of the display that the character is on goes to your model, with all that it shows, private messages too. A red eye tells you each time. Tomo keeps no picture, but an online model's provider may."},
		controls.Toggle(keyOnRequest, "Let the character ask to look at my screen"),
		controls.Toggle(keyScheduled, "Let the character look now and then, without asking"),
	}
	if s.host.Config().Bool(keyScheduled) {
		every := pluginapi.Field{Label: "Look every", Hint: "A screen that has not changed is not sent.", Error: s.failure, View: controls.Minutes(keyEvery, 5, 10, 15, 30, 60, 120)}
		view = append(view, append(pluginapi.Form{every}, controls.Fields()...))
	}
	return view
}
