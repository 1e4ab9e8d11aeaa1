//go:build cgo

package desktop

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tomo/app"
	"tomo/app/keys"
)

// A modelForm connects a model. It contacts the server only when a button asks.
type modelForm struct {
	*desktop
	window          fyne.Window
	content, extras fyne.CanvasObject
	shown           app.ModelChoice // what the form was last filled from

	provider          *widget.Select
	address           *widget.Entry
	key               *widget.Entry
	forget            *widget.Button
	variable          *widget.RadioGroup // takes the key from the environment
	model             *widget.SelectEntry
	tokens, embedding *widget.Entry
	status            *widget.Label

	forgotten bool
	cancel    context.CancelFunc // ends the request that is under way
}

func newModelForm(d *desktop, w fyne.Window) *modelForm {
	f := &modelForm{
		desktop:   d,
		window:    w,
		provider:  &widget.Select{},
		tokens:    widget.NewEntry(),
		embedding: &widget.Entry{PlaceHolder: d.tr("The server's model for embeddings, if it has one")},
		address:   widget.NewEntry(),
		key:       widget.NewPasswordEntry(),
		variable:  widget.NewRadioGroup(d.app.KeyVariables(), nil),
		model:     widget.NewSelectEntry(nil),
		status:    paragraph("", widget.MediumImportance),
		cancel:    func() {},
	}
	for _, p := range d.app.Providers() {
		f.provider.Options = append(f.provider.Options, p.Name)
	}
	f.forget = widget.NewButton(d.tr("Forget"), func() {
		f.forgotten = true
		f.describeKey()
	})
	f.address.PlaceHolder = d.tr("The server's, such as localhost:11434")
	f.address.OnChanged = func(string) {
		f.forgotten = false
		f.describeKey()
	}
	f.model.PlaceHolder = d.tr("Type its name, or list what the server has")
	if overrides := d.app.Overrides(); len(overrides) > 0 {
		f.report(d.tr("Set in the environment, and used in place of what is saved here: %s.", strings.Join(overrides, ", ")), nil)
	}
	f.content = f.layOut()
	d.do(func() { w.Canvas().Focus(f.address) })
	return f
}

// follow fills the form in, whenever something else has changed the model.
func (f *modelForm) follow() {
	current := f.app.Model()
	if current == f.shown {
		return
	}
	f.shown = current
	f.provider.SetSelected(current.Provider)
	f.address.SetText(current.BaseURL)
	f.key.SetText("")
	f.model.SetText(current.Name)
	f.tokens.SetText(strconv.Itoa(current.Window))
	f.embedding.SetText(current.Embedding)
	f.describeKey()
}

func (f *modelForm) layOut() fyne.CanvasObject {
	services, service := f.app.Services(), &widget.Select{PlaceHolder: f.tr("Choose one, or enter an address")}
	for _, s := range services {
		service.Options = append(service.Options, s.Name)
	}
	service.OnChanged = func(string) {
		chosen := services[service.SelectedIndex()]
		f.provider.SetSelected(chosen.Provider)
		f.address.SetText(chosen.BaseURL)
		// What was entered for another service must not go to this one.
		for _, entry := range []*widget.Entry{f.key, &f.model.Entry, f.tokens, f.embedding} {
			entry.SetText("")
		}
		f.variable.SetSelected("")
		f.window.Canvas().Focus(f.key)
	}
	f.extras = widget.NewForm(
		&widget.FormItem{Text: f.tr("Context size"), Widget: f.tokens, HintText: f.tr("How many tokens the model can hold. Save applies this and the next.")},
		widget.NewFormItem(f.tr("Embeddings"), f.embedding))
	form := widget.NewForm(widget.NewFormItem(f.tr("Service"), container.NewBorder(nil, nil, nil, f.provider, service)))
	form.Append(f.tr("Address"), f.address)
	form.Append(f.tr("Key"), container.NewBorder(nil, nil, nil, f.forget, f.key))
	if len(f.variable.Options) > 0 {
		form.Append(f.tr("Or the key in"), f.variable)
	}
	form.Append(f.tr("Model"), container.NewBorder(nil, nil, nil, widget.NewButton(f.tr("List models"), f.list), f.model))
	save := &widget.Button{Text: f.tr("Save"), Importance: widget.HighImportance, OnTapped: f.save}
	return container.NewVBox(
		paragraph(f.tr("Your conversation goes to the model that you connect here."), widget.LowImportance),
		form,
		container.NewHBox(layout.NewSpacer(), widget.NewButton(f.tr("Test"), f.test), save),
		f.status,
	)
}

func (f *modelForm) describeKey() {
	kept := f.app.HasKey(f.address.Text) && !f.forgotten
	setVisible(f.forget, kept)
	if kept {
		f.key.SetPlaceHolder(f.tr("A key is saved for this address"))
	} else {
		f.key.SetPlaceHolder(f.tr("Leave empty if the server needs none"))
	}
}

func (f *modelForm) choice() app.ModelChoice {
	c := app.ModelChoice{Provider: f.provider.Selected, BaseURL: strings.TrimSpace(f.address.Text), Name: strings.TrimSpace(f.model.Text)}
	c.Window, _ = strconv.Atoi(strings.NewReplacer(",", "", " ", "").Replace(f.tokens.Text))
	c.Embedding = strings.TrimSpace(f.embedding.Text)
	switch key := strings.TrimSpace(f.key.Text); {
	case key != "":
		c.Key = &keys.Secret{Value: key}
	case f.variable.Selected != "" || f.forgotten:
		c.Key = &keys.Secret{Variable: f.variable.Selected}
	}
	return c
}

// begin drops any earlier request, and returns the context of a new one.
func (f *modelForm) begin(status string) (ctx context.Context, choice app.ModelChoice, ok bool) {
	f.cancel()
	if choice = f.choice(); !choice.Chosen() {
		f.report("", errors.New("enter the server's address"))
		return nil, choice, false
	}
	if choice.Window == 0 && strings.TrimSpace(f.tokens.Text) != "" {
		f.report("", errors.New("the context size is a whole number of tokens, such as 32768"))
		return nil, choice, false
	}
	ctx, f.cancel = context.WithCancel(f.life)
	f.report(status, nil)
	return ctx, choice, true
}

func (f *modelForm) list() {
	ctx, choice, ok := f.begin(f.tr("Asking the server…"))
	if !ok {
		return
	}
	inBackground(f.desktop, func() ([]string, error) { return f.app.ListModels(ctx, choice) }, func(models []string, err error) {
		if ctx.Err() != nil {
			return
		}
		f.model.SetOptions(models)
		if f.model.Text == "" && len(models) > 0 {
			f.model.SetText(models[0])
		}
		f.report(f.tr("Models on the server: %d. The arrow lists them.", len(models)), err)
	})
}

func (f *modelForm) test() {
	f.ask(f.tr("Waiting for the model…"), f.app.TestModel, func() { f.report(f.tr("The model answers."), nil) })
}

func (f *modelForm) save() {
	f.ask(f.tr("Saving…"), func(_ context.Context, choice app.ModelChoice) error { return f.app.SaveModel(choice) }, f.window.Close)
}

func (f *modelForm) ask(status string, work func(context.Context, app.ModelChoice) error, succeeded func()) {
	ctx, choice, ok := f.begin(status)
	if !ok {
		return
	}
	go func() {
		err := work(ctx, choice)
		f.do(func() {
			switch {
			case ctx.Err() != nil:
			case err != nil:
				f.report("", err)
			default:
				succeeded()
			}
		})
	}()
}

func (f *modelForm) report(text string, err error) { showOutcome(f.status, text, err) }
