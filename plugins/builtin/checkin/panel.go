package checkin

import (
	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/manners"
)

func (c *companion) panel() pluginapi.View {
	controls, config := manners.Controls{Host: c.host, Changed: c.restartSilence}, c.host.Config()
	var details pluginapi.Form
	if config.Bool(keyGreetReturn) {
		details = append(details, pluginapi.Field{Label: "Greet after", Hint: "How long you have not touched Tomo.", View: controls.Minutes(keyAway, 15, 30, 60, 120, 240)})
	}
	if config.Bool(keyCheckIn) {
		details = append(details, pluginapi.Field{Label: "Check in after", Hint: "The wait doubles each time that you do not answer.", View: controls.Minutes(keySilence, 15, 30, 60, 120, 240)})
	}
	if details != nil || config.Bool(keyGreetStart) {
		details = append(details, controls.Fields()...)
	}
	return pluginapi.Column{
		pluginapi.Label{Style: pluginapi.StyleMuted, Text: "Each time, the conversation is sent to your model, as it is when you write. The character never speaks up while you are typing."},
		controls.Toggle(keyGreetStart, "Greet me when Tomo starts"),
		controls.Toggle(keyGreetReturn, "Greet me when I come back"),
		controls.Toggle(keyCheckIn, "Check in after a long silence"),
		details,
	}
}
