package app

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"tomo/app/settings"
	"tomo/app/surface"
	"tomo/chat"
	"tomo/pluginapi"
)

// rules are those in force now. unprotected is a plugin that was missing earlier, if one was.
func (a *App) rules(unprotected string) chat.Rules {
	a.settings.Reload() // what another process has revoked must not run once more
	s := a.settings.Get()
	rules := chat.Rules{Guards: surface.All[chat.Guard](a.loader.Catalog(), pluginapi.SurfaceGuard), Mode: s.Approval, Always: s.Always}
	if id := cmp.Or(unprotected, a.loader.Unprotected()); id != "" {
		rules.Missing = fmt.Sprintf("the plugin %s, which checks tool calls or their results, is not running; mend it or disable it", id)
	}
	return rules
}

// A user puts one question at a time to the front end, and keeps their answers of Always.
type user struct {
	app   *App
	floor chan struct{} // holds a token while a question is open
}

func newUser(a *App) *user { return &user{a, make(chan struct{}, 1)} }

func (u *user) take(ctx context.Context) bool {
	select {
	case u.floor <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (u *user) Approve(ctx context.Context, approval chat.Approval) chat.Answer {
	if !u.take(ctx) {
		return chat.Deny
	}
	defer func() { <-u.floor }()
	a, grant := u.app, approval.Grant
	if grant != nil && slices.Contains(a.settings.Get().Always, *grant) { // given while this one waited
		return chat.Always
	}
	answer := a.front.Approve(ctx, approval)
	if answer == chat.Always && grant != nil {
		if err := a.change(func(s *settings.Settings) { s.Always = append(s.Always, *grant) }); err != nil {
			a.warn(fmt.Errorf("you will be asked again, because your answer cannot be saved: %w", err))
		}
	}
	return answer
}

func (u *user) Ask(ctx context.Context, q pluginapi.Question) (string, error) {
	if !u.take(ctx) {
		return "", ctx.Err()
	}
	defer func() { <-u.floor }()
	return u.app.front.Ask(ctx, q)
}

// SetMode sets which tools run without asking.
func (a *App) SetMode(mode chat.Mode) error {
	return a.change(func(s *settings.Settings) { s.Approval = mode })
}

// ChooseMode sets the mode of that name, unless that is empty, and describes the one in force.
func (a *App) ChooseMode(_ context.Context, name string) (string, error) {
	if name != "" {
		mode, err := settings.ParseMode(name)
		if err == nil {
			err = a.SetMode(mode)
		}
		if err != nil {
			return "", err
		}
	}
	mode := a.Settings().Approval
	return fmt.Sprintf("%s: %s", mode, DescribeMode(mode)), nil
}

// DescribeMode says what a mode means, in a sentence.
func DescribeMode(mode chat.Mode) string {
	return map[chat.Mode]string{
		chat.ModeAsk:         "Every risky tool asks first.",
		chat.ModeAcceptEdits: "Edits to files in your folders run at once, and other risky tools ask.",
		chat.ModeBypass:      "Every tool runs at once, unless a guard objects.",
	}[mode]
}

// Revoke takes back an answer of Always.
func (a *App) Revoke(grant chat.Grant) error {
	return a.change(func(s *settings.Settings) {
		s.Always = slices.DeleteFunc(s.Always, func(g chat.Grant) bool { return g == grant })
	})
}

// DescribeApproval returns the paragraphs that follow an approval's Action, in the language
// of tr, which is like App.Translate.
func DescribeApproval(a chat.Approval, tr func(text string, args ...any) string) (paragraphs []string) {
	add := func(wanted bool, text string) {
		if wanted {
			paragraphs = append(paragraphs, visible(text))
		}
	}
	var arguments bytes.Buffer
	_ = json.Indent(&arguments, []byte(a.Arguments), "", "  ") // they have been checked, if there are any
	risk := map[pluginapi.Risk]string{pluginapi.RiskLow: tr("low-risk"), pluginapi.RiskMedium: tr("medium-risk"), pluginapi.RiskHigh: tr("high-risk")}
	add(a.Tool.Name != "", tr("A %s tool of the plugin %s.", risk[a.Tool.Risk], a.Tool.Plugin))
	add(a.Agent != "", tr("It is for a task of the agent %s.", a.Agent))
	add(a.Reason != "", tr("You are asked because %s.", tr(a.Reason)))
	add(a.Preview != "", strings.TrimRight(a.Preview, "\n"))
	add(arguments.Len() > len("{}"), arguments.String())
	if a.Grant != nil {
		add(a.Grant.Scope != "", tr(`"Always" covers only: %s`, a.Grant.Scope))
	}
	return paragraphs
}

// visible spells out the characters that could hide or reorder what the user is approving.
func visible(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
