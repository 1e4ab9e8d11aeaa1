package almanac

import (
	"context"
	"fmt"
	"image"

	"tomo/pluginapi"
)

func (a almanac) addViews(reg *pluginapi.Registry) {
	typed, picked := "", ""
	add := func() { _, _ = a.sight(context.Background(), sighting{Bird: typed}) }
	reg.ToolsTab(pluginapi.Panel{ID: "birds", Title: "Birds", Build: func() pluginapi.View {
		birds := a.birds()
		return pluginapi.Column{
			pluginapi.Markdown{Text: "**Sightings**"},
			pluginapi.Image{Pixels: image.NewNRGBA(image.Rect(0, 0, 2, 2)), Width: 16, Height: 16},
			pluginapi.Row{
				pluginapi.Entry{ID: "bird", Value: typed, OnChange: func(text string) { typed = text }, OnSubmit: func(string) { add() }},
				pluginapi.Button{Text: "Add", Primary: true, OnClick: add},
			},
			pluginapi.List{ID: "list", Items: birds, Selected: picked, OnSelect: func(i int) { picked = birds[i] }},
			pluginapi.Label{Text: "Picked " + picked, Style: pluginapi.StyleMuted},
		}
	}})
	save := func(key string, value any) { _ = a.SaveConfig(pluginapi.Values{key: value}) }
	reg.SettingsPanel(pluginapi.Panel{ID: "options", Title: "Options", Build: func() pluginapi.View {
		c := a.Config()
		return pluginapi.Form{
			{Label: "Quiet", View: pluginapi.Toggle{ID: "quiet", On: c.Bool("quiet"), OnChange: func(on bool) { save("quiet", on) }}},
			{Label: "Units", View: pluginapi.Select{Value: c.Text("units"), Options: []string{"metric", "imperial"}, OnChange: func(v string) { save("units", v) }}},
			{Label: "Goal", View: pluginapi.Slider{Value: c.Float("goal"), Min: 1, Max: 100, Step: 1, OnChange: func(v float64) { save("goal", v) }}},
			{Label: "Token", Hint: "Of your club", View: pluginapi.Secret{Name: "token"}},
		}
	}})
	reg.ChatWidget(pluginapi.Panel{ID: "progress", Build: func() pluginapi.View {
		seen, goal := len(a.birds()), a.Config().Int("goal")
		return pluginapi.Progress{Value: float64(seen) / float64(goal), Text: fmt.Sprint(seen, " of ", goal)}
	}})
}
