package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"tomo/app"
	"tomo/app/lang"
	"tomo/chat"
	"tomo/pluginapi"
)

func (t *terminal) Approve(ctx context.Context, a chat.Approval) chat.Answer {
	switch {
	case t.yes:
		return chat.Once
	case !t.person:
		why := cmp.Or(a.Reason, fmt.Sprintf("%s has %s risk", a.Tool.Name, a.Tool.Risk))
		t.note("%s, and there is no terminal to ask at; pass --yes to allow it", why)
		if a.Preview != "" {
			t.note("%s: %s", a.Action, brief(a.Preview))
		}
		return chat.Deny
	}
	answers, prompt := map[string]chat.Answer{"y": chat.Once, "yes": chat.Once, "once": chat.Once, "n": chat.Deny, "no": chat.Deny, "deny": chat.Deny}, "[y/N] "
	if a.Grant != nil {
		answers["a"], answers["always"], prompt = chat.Always, chat.Always, "[y/N/a(lways)] "
	}
	read := func(line string) chat.Answer { return answers[strings.ToLower(strings.TrimSpace(line))] }
	t.prompt("%s?\n%s\n", a.Action, strings.Join(app.DescribeApproval(a, lang.Catalog{}.Translate), "\n"))
	for {
		line := t.answer(ctx, prompt, func(line string) bool { return read(line) != "" })
		if read(line) != "" || strings.TrimSpace(line) == "" {
			return cmp.Or(read(line), chat.Deny)
		}
	}
}

func (t *terminal) Ask(ctx context.Context, q pluginapi.Question) (string, error) {
	if !t.person {
		t.note("the model asks, and there is no terminal to answer at: %s", q.Text)
		return "", chat.ErrNoAnswer
	}
	text, prompt := q.Text+"\n", "answer: "
	for i, choice := range q.Choices {
		text, prompt = text+fmt.Sprintf("  %d. %s\n", i+1, choice), "a number, or your own words: "
	}
	if q.Multiple && len(q.Choices) > 0 {
		prompt = "numbers, or your own words: "
	}
	t.prompt("%s", text)
	line := strings.TrimSpace(t.answer(ctx, prompt, func(line string) bool { return !app.IsCommand(line) }))
	if line == "" {
		return "", chat.ErrNoAnswer
	}
	return picked(q, line), nil
}

// picked turns a line of numbers into the choices that they stand for.
func picked(q pluginapi.Question, line string) string {
	var choices []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(line, ",", " ")) {
		n, _ := strconv.Atoi(word)
		if n < 1 || n > len(q.Choices) || len(choices) > 0 && !q.Multiple {
			return line
		}
		choices = append(choices, q.Choices[n-1])
	}
	return strings.Join(choices, "\n")
}

// A borrower is a question from the background, asked while the chat prompt is open.
type borrower struct {
	fits func(line string) bool
	line chan string
}

// answer reads a line, or takes from the chat prompt the first that fits. With no answer
// it returns "". Ctrl-C stops the turn.
func (t *terminal) answer(ctx context.Context, prompt string, fits func(string) bool) string {
	b := &borrower{fits, make(chan string, 1)}
	t.lend(b)
	defer t.lend(nil)
	if len(t.keyboard) > 0 {
		t.prompt("Answer at the prompt: %s\n", prompt)
	}
	select {
	case line := <-b.line:
		return line
	case <-ctx.Done():
		return ""
	case t.keyboard <- struct{}{}:
	}
	defer func() { <-t.keyboard }()
	if len(b.line) > 0 {
		return <-b.line
	}
	line, err := t.in.line(ctx, prompt)
	if errors.Is(err, context.Canceled) && ctx.Err() == nil {
		t.stop()
	} else if err != nil { // a terminal that closes sends its signal a little after its end of input
		select {
		case <-ctx.Done():
		case <-time.After(300 * time.Millisecond):
		}
	}
	return line
}

func (t *terminal) lend(to *borrower) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.borrower = to
}

// chatLine reads at the chat prompt. It returns "" for a line that has answered a question.
func (t *terminal) chatLine(ctx context.Context) (string, error) {
	t.keyboard <- struct{}{}
	defer func() { <-t.keyboard }()
	line, err := t.in.line(ctx, chatPrompt)
	t.mu.Lock()
	defer t.mu.Unlock()
	if b := t.borrower; err == nil && b != nil && b.fits(line) {
		b.line <- line
		t.borrower, line = nil, ""
	}
	return line, err
}
