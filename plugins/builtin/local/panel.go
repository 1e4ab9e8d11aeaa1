package local

import (
	"strings"
	"sync"

	"tomo/pluginapi"
)

// A panel is one row of buttons, until one is pressed. It reads no file and asks no server.
type panel struct {
	*plugin

	mu     sync.Mutex
	asking bool // for the path of a file
	path   string
}

// press drops the error of an action that comes out of turn, as a double click does. The
// panel already shows the job that is in its way.
func press(action func() error) func() { return func() { _ = action() } }

func (p *panel) build() pluginapi.View {
	now := p.jobs.state()
	if now.running {
		view := pluginapi.Column{pluginapi.Label{Text: now.progress.String()}}
		if at := now.progress; at.total > 0 {
			view = append(view, pluginapi.Progress{Value: float64(at.done) / float64(at.total)})
		}
		return append(view, pluginapi.Row{pluginapi.Button{Text: "Cancel", OnClick: press(p.jobs.stop)}})
	}

	var view pluginapi.Column
	if now.offer == nil {
		view = p.choices()
	}
	if now.err != nil {
		view = append(view, pluginapi.Label{Text: now.err.Error(), Style: pluginapi.StyleError})
	}
	if now.text != "" {
		view = append(view, pluginapi.Label{Text: now.text})
	}
	switch {
	case now.offer != nil:
		accept := pluginapi.Button{ID: "accept", Text: p.host.Translate("Download %s", size(now.remaining)), Primary: true, OnClick: press(p.accept)}
		if now.interrupted {
			accept.Text = p.host.Translate("Resume, with %s left", size(now.remaining))
		}
		view = append(view, pluginapi.Row{accept, pluginapi.Button{Text: "Not now", OnClick: press(p.jobs.stop)}})
	case now.found != nil:
		view = append(view, pluginapi.Label{Text: "Click the model to use:", Style: pluginapi.StyleMuted}, p.list(now.found))
	case p.launcher.running() != "":
		view = append(view, pluginapi.Row{
			pluginapi.Label{Text: p.host.Translate("%s is running.", p.launcher.running()), Style: pluginapi.StyleMuted},
			pluginapi.Button{Text: "Stop", Tooltip: "Free its memory until it is next needed", OnClick: p.launcher.stop},
		})
	}
	return view
}

func (p *panel) choices() pluginapi.Column {
	p.mu.Lock()
	defer p.mu.Unlock()
	view := pluginapi.Column{pluginapi.Row{
		pluginapi.Button{Text: "Find Ollama, llama.cpp or LM Studio", OnClick: press(p.find)},
		pluginapi.Button{Text: "Set up a small model…", Tooltip: "You see the size before anything is downloaded", OnClick: press(p.setUp)},
		pluginapi.Button{Text: "Use a GGUF file…", OnClick: p.toggleAsking},
	}}
	if !p.asking {
		return view
	}
	path := p.path
	return append(view,
		pluginapi.Entry{ID: "path", Value: path, Placeholder: "The path of a .gguf file", OnChange: p.keep, OnSubmit: p.submit},
		pluginapi.Row{pluginapi.Button{Text: "Use this file", Disabled: strings.TrimSpace(path) == "", OnClick: func() { p.submit(path) }}},
	)
}

func (p *panel) list(found []servedModel) pluginapi.List {
	items := make([]string, len(found))
	for i, m := range found {
		items[i] = m.String()
	}
	return pluginapi.List{ID: "found", Items: items, Rows: min(len(items), 4), OnSelect: func(i int) { _ = p.pick(items[i]) }}
}

func (p *panel) toggleAsking() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.asking = !p.asking
}

func (p *panel) keep(path string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.path = path
}

func (p *panel) submit(path string) {
	if p.keep(path); strings.TrimSpace(path) != "" {
		_ = p.useFile(path) // as press does
	}
}
