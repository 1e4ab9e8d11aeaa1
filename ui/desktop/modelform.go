//go:build cgo

package desktop

import (
	"context"
	"errors"
	"fmt"
	"slices"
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
	window  fyne.Window
	content fyne.CanvasObject

	provider *widget.Select
	address  *widget.Entry
	key      *widget.Entry
	forget   *widget.Button
	variable *widget.RadioGroup // takes the key from the environment
	model    *widget.SelectEntry
	status   *widget.Label

	forgotten bool
	cancel    context.CancelFunc // ends the request that is under way
}

func newModelForm(d *desktop, w fyne.Window) *modelForm {
	current := d.app.Model()
	f := &modelForm{
		desktop:  d,
		window:   w,
		provider: &widget.Select{Selected: current.Provider},
		address:  widget.NewEntry(),
		key:      widget.NewPasswordEntry(),
		variable: widget.NewRadioGroup(d.app.KeyVariables(), nil),
		model:    widget.NewSelectEntry(nil),
		status:   paragraph("", widget.MediumImportance),
		cancel:   func() {},
	}
	for _, p := range d.app.Providers() {
		f.provider.Options = append(f.provider.Options, p.Name)
	}
	f.forget = widget.NewButton("Forget", func() {
		f.forgotten = true
		f.describeKey()
	})
	f.address.Text, f.address.PlaceHolder = current.BaseURL, "https://api.openai.com/v1, or localhost:11434 for Ollama"
	f.address.OnChanged = func(string) {
		f.forgotten = false
		f.describeKey()
	}
	f.model.Text, f.model.PlaceHolder = current.Name, "Type its name, or list what the server has"
	f.describeKey()
	if overrides := d.app.Overrides(); len(overrides) > 0 {
		f.report("Set in the environment, and used in place of what is saved here: "+strings.Join(overrides, ", ")+".", nil)
	}
	f.content = f.layOut()
	d.do(func() { w.Canvas().Focus(f.address) })
	return f
}

func (f *modelForm) layOut() fyne.CanvasObject {
	form := widget.NewForm()
	if !slices.Equal(f.provider.Options, []string{f.provider.Selected}) {
		form.Append("Provider", f.provider)
	}
	form.Append("Address", f.address)
	form.Append("Key", container.NewBorder(nil, nil, nil, f.forget, f.key))
	if len(f.variable.Options) > 0 {
		form.Append("Or the key in", f.variable)
	}
	form.Append("Model", container.NewBorder(nil, nil, nil, widget.NewButton("List models", f.list), f.model))
	save := &widget.Button{Text: "Save", Importance: widget.HighImportance, OnTapped: f.save}
	return container.NewPadded(container.NewVBox(
		paragraph("Tomo talks through any server with an OpenAI-compatible API. Your conversation goes there and nowhere else.", widget.LowImportance),
		form,
		container.NewHBox(layout.NewSpacer(), widget.NewButton("Test", f.test), save),
		f.status,
	))
}

func (f *modelForm) describeKey() {
	kept := f.app.HasKey(f.address.Text) && !f.forgotten
	setVisible(f.forget, kept)
	if kept {
		f.key.SetPlaceHolder("A key is saved for this address")
	} else {
		f.key.SetPlaceHolder("Leave empty if the server needs none")
	}
}

func (f *modelForm) choice() app.ModelChoice {
	c := app.ModelChoice{Provider: f.provider.Selected, BaseURL: strings.TrimSpace(f.address.Text), Name: strings.TrimSpace(f.model.Text)}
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
	ctx, f.cancel = context.WithCancel(f.life)
	f.report(status, nil)
	return ctx, choice, true
}

func (f *modelForm) list() {
	ctx, choice, ok := f.begin("Asking the server…")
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
		f.report(fmt.Sprintf("Models on the server: %d. The arrow lists them.", len(models)), err)
	})
}

func (f *modelForm) test() {
	f.ask("Waiting for the model…", f.app.TestModel, func() { f.report("The model answers.", nil) })
}

func (f *modelForm) save() {
	f.ask("Saving…", func(_ context.Context, choice app.ModelChoice) error { return f.app.SaveModel(choice) }, f.window.Close)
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

func (f *modelForm) report(text string, err error) {
	f.status.Importance = widget.MediumImportance
	if err != nil {
		text, f.status.Importance = sentence(err.Error()), widget.DangerImportance
	}
	f.status.SetText(text)
}
