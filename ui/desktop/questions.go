//go:build cgo

package desktop

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tomo/app"
	"tomo/chat"
	"tomo/pluginapi"
)

// cardBytes is the most of a paragraph that a card lays out. The rest opens in a window.
const cardBytes = 2000

// await shows the card that build makes until the user answers, or ctx ends.
func await[T any](ctx context.Context, d *desktop, build func(answer func(T)) *card) (answer T) {
	answered := make(chan T, 1)
	key := fmt.Sprintf("question %p", answered)
	d.do(func() {
		c := build(func(answer T) { answered <- answer })
		c.key, c.rank = key, rankApproval
		if d.pet.cards.add(c); d.pet.hidden {
			d.notify(c.title)
		}
	})
	if d.watching.Load() {
		d.Changed()
	}
	select {
	case answer = <-answered:
	case <-ctx.Done():
		d.do(func() { d.pet.cards.remove(key) })
	}
	return answer
}

func (d *desktop) Approve(ctx context.Context, a chat.Approval) chat.Answer {
	return await(ctx, d, func(answer func(chat.Answer)) *card {
		c, whole := &card{title: d.approvalTitle(a)}, app.DescribeApproval(a, d.tr)
		for _, text := range whole {
			if len(text) > cardBytes {
				c.extra = func(func(func())) fyne.CanvasObject {
					return container.NewPadded(widget.NewButton(d.tr("Show all of it"), func() { d.openText(c.title, strings.Join(whole, "\n\n")) }))
				}
			}
			c.lines = append(c.lines, chat.Shorten(text, cardBytes))
		}
		c.choices = []choice{{d.tr("Deny"), func() { answer(chat.Deny) }}}
		if a.Grant != nil {
			c.choices = append(c.choices, choice{d.tr("Always"), func() { answer(chat.Always) }})
		}
		c.choices = append(c.choices, choice{d.tr("Once"), func() { answer(chat.Once) }})
		return c
	})
}

func (d *desktop) approvalTitle(a chat.Approval) string {
	if agent, ok := strings.CutPrefix(a.Action, "Delegate to "); ok {
		return d.tr("Delegate to %s?", agent)
	} else if a.Tool.Name != "" {
		return d.tr("Run %s?", a.Tool.Name)
	}
	return d.tr("Finish this reply?")
}

func (d *desktop) Ask(ctx context.Context, q pluginapi.Question) (string, error) {
	if text := await(ctx, d, func(answer func(string)) *card { return d.questionCard(q, answer) }); text != "" {
		return text, nil
	}
	return "", chat.ErrNoAnswer
}

func (d *desktop) questionCard(q pluginapi.Question, answer func(string)) *card {
	ticked, own := make([]bool, len(q.Choices)), ""
	send := func() {
		var picked []string
		for i, choice := range q.Choices {
			if ticked[i] {
				picked = append(picked, choice)
			}
		}
		answer(strings.TrimSpace(strings.Join(append(picked, own), "\n")))
	}
	form := func(choose func(func())) fyne.CanvasObject {
		rows := container.NewVBox()
		for i, choice := range q.Choices {
			label := paragraph(chat.Clip(choice, 300), widget.MediumImportance)
			if q.Multiple {
				rows.Add(container.NewBorder(nil, nil, widget.NewCheck("", func(on bool) { ticked[i] = on }), nil, label))
			} else { // a button's own text does not wrap
				rows.Add(container.NewStack(widget.NewButton("", func() { choose(func() { answer(choice) }) }), label))
			}
		}
		rows.Add(&widget.Entry{PlaceHolder: d.tr("Your own words…"), OnChanged: func(text string) { own = text }, OnSubmitted: func(string) { choose(send) }})
		return container.New(layout.NewCustomPaddedLayout(10, 6, 6, 6), rows)
	}
	return &card{title: chat.Clip(q.Text, cardBytes), extra: form, choices: []choice{{d.tr("Skip"), func() { answer("") }}, {d.tr("Answer"), send}}}
}
