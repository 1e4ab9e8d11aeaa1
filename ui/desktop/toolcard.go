//go:build cgo

package desktop

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tomo/app"
	"tomo/pluginapi"
	"tomo/ui/desktop/flow"
	"tomo/ui/desktop/markdown"
)

// toolCard shows a call and how it stands, with its arguments and result folded away.
func (r *lineRow) toolCard() *flow.Box {
	line := r.line
	state, color := r.toolState()
	card := flow.NewBox(flow.Style{Wide: true, Padding: fyne.NewSquareSize(3), Fill: colorPanel, Stroke: theme.ColorNameSeparator, Radius: 11},
		r.fold(line.key(), r.toolDetails,
			smallCaption(cmp.Or(line.Call.Name, r.tr("Tool")), theme.ColorNameForeground), smallCaption(state, color),
			smallCaption(pluginapi.Visible(line.Call.Arguments), theme.ColorNamePlaceHolder)))
	rest := flow.NewBox(flow.Style{Gap: 4, Padding: fyne.NewSize(8, 3)})
	if line.Text != "" && !r.foldsText() {
		rest.Add(r.text(markdown.Plain, line.Text, "").box)
	}
	if rest.Add(r.yields()...); rest.Children != nil {
		card.Add(rest)
	}
	return card
}

// foldsText reports that the line's text is a result that was written for the model.
func (r *lineRow) foldsText() bool { return r.line.Kind == app.LineResult && r.line.Show == "" }

func (r *lineRow) toolState() (string, fyne.ThemeColorName) {
	switch line := r.line; {
	case line.Kind == app.LineQueued:
		return r.tr("Waiting"), theme.ColorNamePlaceHolder
	case line.Kind == app.LineRunning:
		return r.tr("Running…"), theme.ColorNameHyperlink
	case line.Kind == app.LineApproval:
		return r.tr("Waiting for your approval"), theme.ColorNameHyperlink
	case line.Kind == app.LineQuestion:
		return r.tr("Waiting for your answer"), theme.ColorNameHyperlink
	case line.Interrupted:
		return r.tr("Interrupted"), theme.ColorNameError
	case line.Failed:
		return r.tr("Failed"), theme.ColorNameError
	}
	return r.tr("Done"), theme.ColorNamePlaceHolder // a red accent would look like a failure
}

func (r *lineRow) toolDetails() fyne.CanvasObject {
	arguments := r.line.Call.Arguments
	var indented bytes.Buffer
	if json.Indent(&indented, []byte(arguments), "", "  ") == nil {
		arguments = indented.String()
	}
	details := flow.NewBox(flow.Style{Gap: 3}, smallCaption(r.tr("Arguments"), theme.ColorNamePlaceHolder), r.text(markdown.Mono, arguments, "").box)
	if r.foldsText() && strings.TrimSpace(r.line.Text) != "" {
		r.words = r.text(markdown.Mono, r.line.Text, "")
		details.Add(flow.NewBox(flow.Style{Across: true, Gap: 2}, smallCaption(r.tr("Result"), theme.ColorNamePlaceHolder), r.copyButton()), r.words.box)
	}
	return details
}

// yields are the pictures that a line has come by, and the way to its task.
func (r *lineRow) yields() (objects []fyne.CanvasObject) {
	if pictures := r.pictures(); pictures.Children != nil {
		objects = append(objects, pictures)
	}
	if child := r.line.Child; child != 0 {
		objects = append(objects, newTextButton(theme.NavigateNextIcon(), func() { r.window.choose(destination{task: child}) },
			smallCaption(r.tr("Open task"), theme.ColorNameHyperlink)))
	}
	return objects
}
