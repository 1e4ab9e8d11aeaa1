// Package mood gives each character a mood that shifts with the talk and fades
// with time.
//
// It shows the two ways to tell the model something: a prompt patch for what never
// changes, and a context provider for what does. It also shows a hook, an event,
// storage for each character, and a change made in a transaction.
package mood

import (
	"errors"
	"math"
	"time"

	"tomo/pluginapi"
)

const (
	moodKey = "mood"

	cueWeight   = 0.25
	clickWeight = 0.1
)

// A mood is stored as it was at one moment. How far it has faded since is worked
// out when it is read, so it needs no timer, and it fades while Tomo is closed.
type mood struct {
	Level       float64   `json:"level"` // from -1 to 1
	At          time.Time `json:"at"`
	HalfLife    float64   `json:"half_life"` // in minutes
	LikesClicks bool      `json:"likes_clicks"`
}

func load(store pluginapi.Store, now time.Time) (*mood, error) {
	m := &mood{At: now, HalfLife: 30, LikesClicks: true}
	_, err := store.Get(moodKey, m)
	m.Level *= math.Pow(0.5, math.Max(0, now.Sub(m.At).Minutes())/m.HalfLife)
	m.At = now
	return m, err
}

func (m *mood) shift(by float64) { m.Level = math.Max(-1, math.Min(1, m.Level+by)) }

func (m *mood) name() string {
	switch {
	case m.Level > 0.6:
		return "delighted"
	case m.Level > 0.2:
		return "cheerful"
	case m.Level < -0.6:
		return "gloomy"
	case m.Level < -0.2:
		return "a little down"
	}
	return "calm"
}

type plugin struct {
	ctx   pluginapi.PluginContext
	store pluginapi.Store // follows the current character
}

// Init is the entry point that plugin.yaml names.
func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	p := &plugin{ctx: ctx, store: ctx.Store().ForCharacter()}

	reg.PromptPatch(pluginapi.PromptPatch{
		ID:     "mood",
		System: "The context gives your mood. Let it colour your tone, but never how helpful you are, and name it only if asked.",
	})
	reg.ContextProvider(pluginapi.ContextProvider{
		ID:          "mood",
		Description: "How the character feels now.",
		Build: func(req pluginapi.ContextRequest) (string, error) {
			m, err := load(p.store, req.Time)
			return "Your mood: " + m.name() + ".", err
		},
	})
	reg.Command(pluginapi.Command{
		Name:        "mood",
		Usage:       "[reset]",
		Description: "See how the character feels, or calm it.",
		Run:         p.command,
		Complete:    func(_ string) []string { return []string{"reset"} },
	})
	reg.SettingsPanel(pluginapi.Panel{ID: "mood", Title: "Mood", Build: p.panel})

	reg.Hook(pluginapi.HookUserMessage, func(e pluginapi.Event) {
		if score := warmth(e.Payload.Text("text")); score != 0 {
			p.change(func(m *mood) { m.shift(cueWeight * float64(score)) })
		}
	})
	ctx.Events().On(pluginapi.EventPetClicked, func(_ pluginapi.Event) {
		p.change(func(m *mood) {
			if m.LikesClicks {
				m.shift(clickWeight)
			}
		})
	})
	ctx.Events().On(pluginapi.EventCharacterLoaded, func(_ pluginapi.Event) { ctx.Redraw() })
	return nil
}

// change edits the mood in a transaction, since a desktop and a terminal may both
// be changing it.
func (p *plugin) change(edit func(*mood)) {
	err := p.store.Update(func(tx pluginapi.Store) error {
		m, err := load(tx, p.ctx.Now())
		if err != nil {
			return err
		}
		edit(m)
		return tx.Set(moodKey, m)
	})
	if err != nil {
		p.ctx.Log("the mood was not saved", "error", err)
	}
	p.ctx.Redraw()
}

func (p *plugin) reset() { p.change(func(m *mood) { m.Level = 0 }) }

func (p *plugin) command(args string) (string, error) {
	if args == "reset" {
		p.reset()
	} else if args != "" {
		return "", errors.New("use /mood or /mood reset")
	}
	m, err := load(p.store, p.ctx.Now())
	return "Feeling " + m.name() + ".", err
}

func (p *plugin) panel() pluginapi.View {
	m, err := load(p.store, p.ctx.Now())
	if err != nil {
		return pluginapi.Label{Text: err.Error(), Style: pluginapi.StyleError}
	}
	return pluginapi.Column{
		pluginapi.Form{
			{Label: "Feeling", View: pluginapi.Progress{Value: (m.Level + 1) / 2, Text: m.name()}},
			{
				Label: "Lingers",
				Hint:  p.ctx.Translate("Half of a feeling fades in %.0f minutes.", m.HalfLife),
				View: pluginapi.Slider{Value: m.HalfLife, Min: 5, Max: 120, Step: 5, OnChange: func(minutes float64) {
					p.change(func(m *mood) { m.HalfLife = minutes })
				}},
			},
		},
		pluginapi.Toggle{Text: "Cheers up when clicked", On: m.LikesClicks, OnChange: func(on bool) {
			p.change(func(m *mood) { m.LikesClicks = on })
		}},
		pluginapi.Row{pluginapi.Button{Text: "Reset", Disabled: math.Abs(m.Level) < 0.01, OnClick: p.reset}},
	}
}
