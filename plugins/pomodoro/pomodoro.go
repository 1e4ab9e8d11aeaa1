// Package pomodoro is a focus timer.
//
// It shows one feature offered three ways, as a command, as tools and as a chat
// widget, with settings that the manifest declares. timer.go shows how to keep
// time across restarts and processes, and how to get the user's attention.
//
// Other plugins can listen for "pomodoro.finished", whose payload has the phase
// ("Focus" or "Break") and its minutes.
package pomodoro

import (
	"errors"
	"strconv"

	"tomo/pluginapi"
)

// StartArgs is what the model passes to pomodoro_start. Its tags become the schema.
type StartArgs struct {
	Minutes int `json:"minutes,omitempty" jsonschema:"how long to focus; leave it out for the user's usual length"`
}

// Init is the entry point that plugin.yaml names.
func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	t := &timer{ctx: ctx, cancel: func() {}}

	reg.Command(pluginapi.Command{
		Name:        "pomodoro",
		Usage:       "[start | stop | MINUTES]",
		Description: "Start or stop the focus timer, or see the time left.",
		Run:         t.command,
		Complete:    func(_ string) []string { return []string{"start", "stop"} },
	})
	reg.Tool(pluginapi.Tool{
		Name:        "pomodoro_start",
		Description: "Start a focus timer for the user, in place of any that is running. They are told when it ends.",
		Group:       "pomodoro",
		Risk:        pluginapi.RiskLow,
		Handler:     func(args StartArgs) (string, error) { return t.start(args.Minutes) },
	})
	reg.Tool(pluginapi.Tool{
		Name:        "pomodoro_stop",
		Description: "Stop the user's focus timer or break.",
		Group:       "pomodoro",
		Risk:        pluginapi.RiskLow,
		Handler:     t.stop,
	})
	reg.ChatWidget(pluginapi.Panel{ID: "timer", Title: "Pomodoro", Build: t.widget})

	// Picks up a round that was running when Tomo last closed.
	t.wakeIn(0)
	return nil
}

func (t *timer) command(args string) (string, error) {
	switch args {
	case "":
		r, err := load(t.ctx.Store())
		return r.describe(t.ctx.Now()), err
	case "start":
		return t.start(0)
	case "stop":
		return t.stop()
	}
	minutes, err := strconv.Atoi(args)
	if err != nil || minutes == 0 {
		return "", errors.New("give start, stop or a number of minutes, as in /pomodoro 25")
	}
	return t.start(minutes)
}

func (t *timer) widget() pluginapi.View {
	r, err := load(t.ctx.Store())
	if err != nil {
		return pluginapi.Label{Text: "No timer", Tooltip: err.Error(), Style: pluginapi.StyleError}
	}
	if !r.running() {
		return t.button("Focus", "start")
	}
	return pluginapi.Row{pluginapi.Label{Text: r.describe(t.ctx.Now())}, t.button("Stop", "stop")}
}

// button runs the command. The ID keeps the keyboard's focus on it when its text changes.
func (t *timer) button(text, args string) pluginapi.Button {
	return pluginapi.Button{ID: "switch", Text: text, Tooltip: "/pomodoro " + args, OnClick: func() {
		if _, err := t.command(args); err != nil {
			t.ctx.ShowBubble(err.Error())
		}
	}}
}
