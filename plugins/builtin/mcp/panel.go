package mcp

import (
	"strings"
	"sync"

	"tomo/pluginapi"
)

const example = `{"mcpServers": {"NAME": {"command": "npx", "args": ["-y", "PACKAGE"]}}}`

// A panel lists the servers, and takes new ones from a paste box.
type panel struct {
	roster *roster

	mu      sync.Mutex
	draft   string
	outcome pluginapi.Label // of the last action
}

func (p *panel) build() pluginapi.View {
	entries, err := p.roster.list()
	var view pluginapi.Column
	if err != nil {
		view = append(view, pluginapi.Label{Text: err.Error(), Style: pluginapi.StyleError})
	}
	for _, e := range entries {
		st := e.state()
		status := pluginapi.Label{Text: e.about() + ": " + st.text, Style: pluginapi.StyleMuted}
		if st.failed {
			status.Style = pluginapi.StyleError
		}
		view = append(view, p.controls(e), status)
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	return append(view,
		pluginapi.Label{Text: "Paste servers as Claude, Cursor or VS Code writes them. A server with a command is a program that can do all that you can, so add only those that you trust."},
		pluginapi.Entry{ID: "paste", Value: p.draft, Placeholder: example, Multiline: true, Rows: 5, OnChange: p.keep, OnSubmit: func(text string) {
			p.keep(text)
			p.add()
		}},
		pluginapi.Row{pluginapi.Button{Text: "Import", Primary: true, Disabled: strings.TrimSpace(p.draft) == "", OnClick: p.add}},
		p.outcome,
	)
}

func (p *panel) controls(e entry) pluginapi.Row {
	id := e.plugin + "/" + e.name
	row := pluginapi.Row{pluginapi.Label{Text: e.name}}
	if e.plugin == "" {
		row = pluginapi.Row{pluginapi.Toggle{ID: "switch " + id, Text: e.name, On: !e.config.Disabled, OnChange: func(on bool) {
			p.report("", p.roster.turn(e.name, on))
		}}}
	}
	if e.server != nil {
		row = append(row, pluginapi.Button{ID: "restart " + id, Text: "Restart", Tooltip: "Start it now, and list its tools again", OnClick: func() {
			_, err := p.roster.restart(e.name, 0)
			p.report("", err)
		}})
	}
	if e.plugin == "" {
		row = append(row, pluginapi.Button{ID: "remove " + id, Text: "Remove", OnClick: func() {
			p.report("Removed.", p.roster.remove(e.name))
		}})
	}
	return row
}

func (p *panel) keep(draft string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.draft = draft
}

// add leaves a draft that failed in the box, to be mended.
func (p *panel) add() {
	p.mu.Lock()
	draft := p.draft
	p.mu.Unlock()
	report, err := p.roster.add([]byte(draft))
	if p.report(report, err); err == nil {
		p.keep("")
	}
}

func (p *panel) report(text string, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.outcome = (pluginapi.Label{Text: text}); err != nil {
		p.outcome = pluginapi.Label{Text: err.Error(), Style: pluginapi.StyleError}
	}
}
