package viewer

import (
	"fmt"
	"image"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/app/view"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/ui/desktop/wrapping"
)

// sameLooks compares two nodes without their children.
func sameLooks(a, b view.Node) bool {
	same := slices.Equal(a.Items, b.Items) && a.Picture == b.Picture
	a.Children, a.Items, a.Picture = nil, nil, nil
	b.Children, b.Items, b.Picture = nil, nil, nil
	return same && reflect.DeepEqual(a, b)
}

func (v *Viewer) create(n view.Node) *element {
	e := &element{node: n, stale: true, update: func(view.Node) {}}
	act := func(a view.Action) { v.act(e, a) }
	switch n.Kind {
	case view.Row, view.Column, view.Form:
		e.object = newGroup(n.Kind)
	case view.Field:
		e.object, e.update = newField()
	case view.Label:
		e.object, e.update = newLabel()
	case view.Markdown:
		e.object, e.update = newMarkdown()
	case view.Progress:
		e.object, e.update = newProgress()
	case view.Image:
		e.object, e.update = newImage()
	case view.Button:
		e.object, e.update = newButton(v.host, act)
	case view.Toggle:
		e.object, e.update = newToggle(act)
	case view.Entry:
		e.object, e.update = newEntry(act)
	case view.Secret:
		e.object, e.update = newSecret(v.host, act)
	case view.Select:
		e.object, e.update = newSelect(act)
	case view.Slider:
		e.object, e.update = newSlider(act)
	case view.List:
		e.object, e.update = newList(act)
	}
	if n.Tooltip != "" {
		e.object = v.host.Tips.attach(e.object, func() string { return e.node.Tooltip })
	}
	return e
}

func setDisabled(w fyne.Disableable, disabled bool) {
	if disabled && !w.Disabled() {
		w.Disable()
	} else if !disabled && w.Disabled() {
		w.Enable()
	}
}

func newLabel() (fyne.CanvasObject, func(view.Node)) {
	label := &widget.Label{Wrapping: fyne.TextWrapWord}
	return label, func(n view.Node) {
		style := pluginapi.Style(n.Style)
		label.TextStyle.Bold = style == pluginapi.StyleHeading
		label.Importance = map[pluginapi.Style]widget.Importance{
			pluginapi.StyleMuted: widget.LowImportance,
			pluginapi.StyleError: widget.DangerImportance,
		}[style]
		label.SetText(shorten(n.Text))
	}
}

// shorten bounds the work that one text can give the main thread.
func shorten(text string) string { return chat.Shorten(text, 20_000) }

func newProgress() (fyne.CanvasObject, func(view.Node)) {
	bar := widget.NewProgressBar()
	return bar, func(n view.Node) {
		if bar.TextFormatter = nil; n.Text != "" {
			bar.TextFormatter = func() string { return oneLine(n.Text) }
		}
		bar.SetValue(n.Number)
	}
}

func newImage() (fyne.CanvasObject, func(view.Node)) {
	picture := &canvas.Image{Image: image.NewRGBA(image.Rect(0, 0, 1, 1)), FillMode: canvas.ImageFillContain}
	return picture, func(n view.Node) {
		picture.Image = n.Picture
		picture.SetMinSize(fyne.NewSize(float32(n.Width), float32(n.Height)))
		picture.Refresh()
	}
}

// A viewButton is Fyne's, which can do without bold type.
type viewButton struct {
	widget.Button
	regular bool
}

// CreateRenderer is the one moment at which Fyne's button reads its style.
func (b *viewButton) CreateRenderer() fyne.WidgetRenderer {
	strong := &widget.RichTextStyleStrong.TextStyle
	defer func(bold bool) { strong.Bold = bold }(strong.Bold)
	strong.Bold = !b.regular
	return b.Button.CreateRenderer()
}

func newButton(host Host, act func(view.Action)) (fyne.CanvasObject, func(view.Node)) {
	button := &viewButton{regular: host.Resting}
	button.OnTapped = func() { act(view.Action{}) }
	button.ExtendBaseWidget(button)
	return button, func(n view.Node) {
		if button.Importance = widget.MediumImportance; n.On {
			button.Importance = widget.HighImportance
		}
		button.SetText(oneLine(n.Text))
		setDisabled(button, n.Disabled)
	}
}

// oneLine fits a control's text, which cannot wrap.
func oneLine(text string) string {
	const most = 200
	return chat.Clip(text[:min(len(text), 8*most)], most)
}

func newToggle(act func(view.Action)) (fyne.CanvasObject, func(view.Node)) {
	check := widget.NewCheck("", func(on bool) { act(view.Action{On: on}) })
	return check, func(n view.Node) {
		check.Text, check.Checked = oneLine(n.Text), n.On
		check.Refresh()
		setDisabled(check, n.Disabled)
	}
}

func newEntry(act func(view.Action)) (fyne.CanvasObject, func(view.Node)) {
	entry := &wrapping.Entry{}
	entry.ExtendBaseWidget(entry)
	changed := func(text string) { act(view.Action{Text: text}) }
	entry.OnSubmitted = func(text string) { act(view.Action{Text: text, On: true}) }
	revision := -1
	return entry, func(n view.Node) {
		if entry.MultiLine != n.On {
			entry.MultiLine, entry.Wrapping = n.On, map[bool]fyne.TextWrap{true: fyne.TextWrapWord}[n.On]
			entry.SetMinRowsVisible(n.Height)
		}
		if n.Revision != revision && n.Value != entry.Text {
			entry.OnChanged = nil
			entry.SetText(n.Value)
		}
		revision, entry.OnChanged = n.Revision, changed
		entry.SetPlaceHolder(oneLine(n.Hint))
		setDisabled(entry, n.Disabled)
	}
}

func newSecret(host Host, act func(view.Action)) (fyne.CanvasObject, func(view.Node)) {
	entry := widget.NewPasswordEntry()
	entry.OnSubmitted = func(text string) {
		if text != "" {
			act(view.Action{Text: text})
			entry.SetText("")
		}
	}
	save := widget.NewButton(host.Translate("Save"), func() { entry.OnSubmitted(entry.Text) })
	forget := widget.NewButton(host.Translate("Forget"), func() { act(view.Action{}) })
	row := container.NewBorder(nil, nil, nil, container.NewHBox(save, forget), entry)
	return row, func(n view.Node) {
		entry.SetPlaceHolder(map[bool]string{true: host.Translate("Saved"), false: host.Translate("Not set")}[n.On])
		setDisabled(entry, n.Disabled)
		setDisabled(save, n.Disabled)
		setDisabled(forget, n.Disabled || !n.On)
	}
}

func newSelect(act func(view.Action)) (fyne.CanvasObject, func(view.Node)) {
	choice := widget.NewSelect(nil, func(value string) { act(view.Action{Text: value}) })
	return choice, func(n view.Node) {
		choice.Options, choice.Selected = n.Items, n.Value
		choice.Refresh()
		setDisabled(choice, n.Disabled)
	}
}

func newSlider(act func(view.Action)) (fyne.CanvasObject, func(view.Node)) {
	slider, number := widget.NewSlider(0, 1), widget.NewLabel("")
	dragging := false
	show := func(value float64) { number.SetText(fmt.Sprintf("%.6g", value)) }
	slider.OnChanged = func(value float64) {
		dragging = true
		show(value)
	}
	slider.OnChangeEnded = func(value float64) {
		dragging = false
		act(view.Action{Number: value})
	}
	return container.NewBorder(nil, nil, nil, number, slider), func(n view.Node) {
		if slider.Min, slider.Max, slider.Step = n.Min, n.Max, n.Step; !dragging {
			slider.Value = n.Number
			show(n.Number)
		}
		slider.Refresh()
		setDisabled(slider, n.Disabled)
	}
}

func newList(act func(view.Action)) (fyne.CanvasObject, func(view.Node)) {
	var items []string
	newItem := func() fyne.CanvasObject { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} }
	list := widget.NewList(func() int { return len(items) }, newItem, func(i widget.ListItemID, o fyne.CanvasObject) {
		o.(*widget.Label).SetText(oneLine(items[i]))
	})
	selected := -1
	picked := func(i widget.ListItemID) {
		selected = i
		act(view.Action{Text: items[i], Number: float64(i)})
	}
	frame := &canvas.Rectangle{StrokeWidth: 1, CornerRadius: theme.Padding(), StrokeColor: theme.Color(theme.ColorNameInputBorder)}
	return container.NewStack(frame, list), func(n view.Node) {
		if items, list.OnSelected = n.Items, nil; selected < 0 || selected >= len(items) || items[selected] != n.Value {
			if selected = slices.Index(items, n.Value); selected < 0 {
				list.UnselectAll()
			} else {
				list.Select(selected)
			}
		}
		list.OnSelected = picked
		frame.SetMinSize(fyne.NewSize(0, float32(n.Height)*(newItem().MinSize().Height+theme.Padding())))
		list.Refresh()
	}
}
