package browser

import (
	"context"
	"errors"
	"fmt"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/excerpt"
)

// An element is all that the user is told of a link or control. It is acted on only
// while the page would still describe it so.
type element struct {
	Number int    `json:"number"`
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Leads  string `json:"leads"` // the address of its link or form
	Page   string `json:"page"`
	Origin string `json:"origin"`
}

// An outcome is page.js's answer about an element.
type outcome struct {
	Problem string // in its own words, with none of the page's
	Element element
	X, Y    float64
	Insert  bool // the field has the focus, and awaits the text
}

func (t *tab) onElement(ctx context.Context, function string, number int, args ...any) (outcome, error) {
	var o outcome
	err := t.run(ctx, &o, function, append([]any{number}, args...)...)
	if errors.As(err, new(*commandError)) { // the page has just given way to another
		o.Problem = "is not on the page; read the page again"
	}
	if o.Problem != "" {
		return o, fmt.Errorf("element %d %s", number, o.Problem)
	}
	return o, err
}

// reviewElement describes an element for the user, and remembers what it has said.
func (p *plugin) reviewElement(ctx context.Context, number int, typing bool, verb string) (review pluginapi.Review, err error) {
	review.Preview, err = p.inTab(ctx, false, func(t *tab) (string, error) {
		t.shown = element{}
		if err := t.ready(ctx); err != nil {
			return "", err
		}
		o, err := t.onElement(ctx, "inspect", number, typing)
		if err != nil {
			return "", err
		}
		e := o.Element
		t.shown, review.Scope, review.Once = e, e.Origin, e.Kind == "password field"
		preview := fmt.Sprintf("%s the %s %q\non %s", verb, e.Kind, pluginapi.Visible(e.Name), excerpt.Line(e.Page, 500))
		if e.Leads != "" {
			preview += "\nIt leads to " + excerpt.Line(e.Leads, 500)
		}
		return preview, nil
	})
	return review, err
}

// onShown runs a call on the element that its review has shown, once.
func (p *plugin) onShown(ctx context.Context, number int, call func(*tab, element) (string, error)) (string, error) {
	return p.inTab(ctx, false, func(t *tab) (string, error) {
		shown := t.shown
		if t.shown = (element{}); shown == (element{}) || shown.Number != number {
			return "", errors.New("the element is not the one that the user was shown; call again")
		}
		if err := t.ready(ctx); err != nil {
			return "", err
		}
		return call(t, shown)
	})
}
