package gallery

import (
	"fmt"
	"os"
	"time"

	"tomo/pluginapi"
)

type gallery struct {
	ctx   pluginapi.PluginContext
	ticks int
	draft string
	items []string
	last  string
}

func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	g := &gallery{ctx: ctx}
	for i := 0; i < 10000; i++ {
		g.items = append(g.items, fmt.Sprint("Item ", i))
	}
	for _, name := range []string{"pet.clicked", "pet.dragged", "pet.hidden", "pet.reopened", "user.idle", "user.returned", "tts.started", "tts.finished", "character.loaded", "config.changed", "app.closing"} {
		ctx.Events().On(name, func(e pluginapi.Event) { g.note(e.Name, e.Payload) })
	}
	ctx.Every(30*time.Millisecond, func() {
		g.ticks++
		ctx.Redraw()
	})
	reg.ChatWidget(pluginapi.Panel{ID: "bar", Build: func() pluginapi.View { return g.bar() }})
	reg.ToolsTab(pluginapi.Panel{ID: "all", Title: "Gallery", Build: func() pluginapi.View { return g.all() }})
	reg.SettingsPanel(pluginapi.Panel{ID: "own", Title: "Its own panel", Build: func() pluginapi.View {
		return pluginapi.Button{Text: "From the panel", Primary: true, OnClick: func() { g.note("panel clicked") }}
	}})
	reg.Command(pluginapi.Command{
		Name: "paint", Usage: "COLOUR", Description: "Pick a colour",
		Complete: func(string) []string { return []string{"green", "red"} },
		Run: func(args string) (string, error) {
			g.note("painted", args)
			return "Painted " + args + ".", nil
		},
	})
	reg.Renderer(pluginapi.Renderer{Name: "spy", Draw: func(s pluginapi.Scene) (pluginapi.Frame, error) {
		if s.Expression == "angry" {
			panic("too angry to draw")
		}
		seen := fmt.Sprintf("scene %s speaking=%v left=%v scale=%v", s.Expression, s.Speech > 0.1, s.GazeX < -0.5, s.Scale)
		if seen != g.last {
			g.last = seen
			g.note(seen)
		}
		return pluginapi.Frame{Layers: []pluginapi.Layer{{Image: "icon.png", X: 80, Y: 80}}}, nil
	}})
	return nil
}

func (g *gallery) note(words ...any) {
	path, _ := g.ctx.DataPath("notes")
	file, _ := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	fmt.Fprintln(file, words...)
	file.Close()
}

func (g *gallery) bar() pluginapi.View {
	return pluginapi.Row{
		pluginapi.Button{Text: "Suggest", Tooltip: "Fills the input", Primary: true, OnClick: func() {
			g.ctx.SetInput("a suggestion")
			g.ctx.ShowBubble("How about this?")
		}},
		pluginapi.Button{Text: "Hang", OnClick: func() {
			g.note("hanging")
			time.Sleep(4 * time.Second)
		}},
	}
}

func (g *gallery) all() pluginapi.View {
	fault := ""
	if len(g.draft) < 5 {
		fault = "Type at least five letters."
	}
	var top pluginapi.View
	if g.ticks%2 == 0 {
		top = pluginapi.Column{}
	}
	return pluginapi.Column{
		pluginapi.Row{
			pluginapi.Label{Text: "Everything", Style: pluginapi.StyleHeading},
			pluginapi.Image{Path: "icon.png", Width: 24},
			pluginapi.Progress{Value: float64(g.ticks%100) / 100},
		},
		pluginapi.Form{
			{Label: "Name", Error: fault, View: pluginapi.Row{
				pluginapi.Entry{Value: g.draft, OnChange: func(text string) { g.draft = text }},
				pluginapi.Button{Text: "Keep", Primary: true, Disabled: fault != "", OnClick: func() { g.note("kept", g.draft) }},
			}},
			{Label: "Colour", Hint: "Any will do.", View: pluginapi.Select{Options: []string{"green", "red"}, Value: "red"}},
			{Label: "Size", View: pluginapi.Slider{Min: 0, Max: 10, Step: 1, Value: 3}},
			{Label: "Loud", View: pluginapi.Toggle{On: true, Tooltip: "Very"}},
		},
		pluginapi.Markdown{Text: "Some **bold** text and a [link](https://example.com)."},
		pluginapi.List{Items: g.items, Rows: 3, OnSelect: func(i int) { g.note("selected", i) }},
		top,
	}
}
