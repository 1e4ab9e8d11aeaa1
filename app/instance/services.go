package instance

import (
	"strings"

	"tomo/app/keys"
	"tomo/app/lang"
	"tomo/chat"
	"tomo/pluginapi"
)

// maxSaid is the size in bytes past which a service cuts its text.
const maxSaid = 16_000

// Services is the app's side of pluginapi.Services.
type Services interface {
	ShowBubble(text string)
	Notify(text string)
	HasWindow() bool
	OneShot() bool
	Speak(text string, interrupt bool)
	RequestReply(plugin, reason string) error
	MayRemark() bool
	SetInput(text string)
	// OnDuty reports whether timers should fire in this process.
	OnDuty() bool
	CharacterID() string
	// Wording returns the interface's language, and Tomo's own catalog for it.
	Wording() (code string, own lang.Catalog)
	Warn(error)
	// Gated serves a plugin that has been found to have the permission.
	Gated(plugin string) pluginapi.Gated
}

// serve passes a call on, unless the plugin is gone or is calling in a loop.
func (c pluginContext) serve(name, text string, call func(text string)) {
	switch {
	case c.in.life.Err() != nil:
	case !c.in.serviceRate.AllowN(c.in.host.Clock.Now(), 1):
		c.Log(name + " was ignored, because the plugin is calling services too often")
	default:
		call(chat.Shorten(text, maxSaid))
	}
}

func (c pluginContext) ShowBubble(text string) {
	c.serve("ShowBubble", text, c.in.host.Services.ShowBubble)
}

func (c pluginContext) Notify(text string) { c.serve("Notify", text, c.in.host.Services.Notify) }
func (c pluginContext) Character() string  { return c.in.host.Services.CharacterID() }
func (c pluginContext) OneShot() bool      { return c.in.host.Services.OneShot() }
func (c pluginContext) MayRemark() bool    { return c.in.host.Services.MayRemark() }
func (c pluginContext) HasWindow() bool    { return c.in.host.Services.HasWindow() }

func (c pluginContext) SetInput(text string) { c.serve("SetInput", text, c.in.host.Services.SetInput) }

func (c pluginContext) Speak(text string, interrupt bool) {
	c.serve("Speak", text, func(text string) { c.in.host.Services.Speak(text, interrupt) })
}

func (c pluginContext) RequestReply(reason string) error {
	err := pluginapi.ErrUnavailable
	c.serve("RequestReply", reason, func(reason string) { err = c.in.host.Services.RequestReply(c.in.Manifest.ID, reason) })
	return err
}

func (c pluginContext) Redraw() { c.in.views.Redraw() }

func (c pluginContext) Secret(name string) (string, error) {
	return c.in.host.Keys.Get(secrets(c).account(name))
}

// secrets is a plugin's share of the key store.
type secrets struct{ in *Instance }

func (s secrets) account(name string) string { return "plugin " + s.in.Manifest.ID + " " + name }
func (s secrets) Has(name string) bool       { return s.in.host.Keys.Has(s.account(name)) }

func (s secrets) Set(name, value string) error {
	return s.in.host.Keys.Set(s.account(name), keys.Secret{Value: strings.TrimSpace(value)})
}
