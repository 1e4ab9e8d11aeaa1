package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"tomo/pluginapi"
)

// A Mode says which risky tools run without asking.
type Mode string

const (
	ModeAsk         Mode = "ask"          // none
	ModeAcceptEdits Mode = "accept-edits" // those that edit files in the workspace
	ModeBypass      Mode = "bypass"       // all
)

// Modes lists them, the safest first.
func Modes() []Mode { return []Mode{ModeAsk, ModeAcceptEdits, ModeBypass} }

// Rules bind every agent.
type Rules struct {
	Guards []Guard // in order
	Mode   Mode
	Always []Grant
	// Missing, if it is set, says which guard or transform should be running and is
	// not. Every call then asks.
	Missing string
}

// A Guard is a plugin's, ready to call.
type Guard struct {
	Plugin, Name string
	Check        func(context.Context, pluginapi.Attempt) (pluginapi.Verdict, error)
}

// A Grant is what an answer of Always covers.
type Grant struct {
	Plugin string `yaml:"plugin"`
	Tool   string `yaml:"tool"`
	Scope  string `yaml:"scope,omitempty"`
}

// An Approval asks the user whether an agent may go ahead.
type Approval struct {
	Action    string          // such as "Run shell"
	Tool      ToolDeclaration // zero for a delegation or a finish
	Arguments string
	Preview   string
	Reason    string // why they are asked, if it is not only for the tool's risk
	Agent     string // set for a delegated task's
	// Grant is nil if Always is not on offer. Keeping it is up to whoever asks.
	Grant *Grant
}

// An Answer is the user's to an Approval. The values are stored.
type Answer string

const (
	Deny   Answer = "deny"
	Once   Answer = "once"
	Always Answer = "always"
)

// A denial stops one step, and with halt the whole turn.
type denial struct {
	reason string
	halt   bool
}

func (d denial) Error() string { return d.reason }

// refused turns what has kept a call from running into its result, and the turn's error.
func refused(err error) (Entry, error) {
	d, denied := errors.AsType[denial](err)
	switch {
	case !denied:
		return Entry{}, err
	case d.halt:
		return failure("%v", err), err
	}
	return failure("%v", err), nil
}

// judge returns the strictest of the guards' verdicts, and of equals the first.
func (t *turn) judge(ctx context.Context, guards []Guard, attempt pluginapi.Attempt) (strictest pluginapi.Verdict) {
	for _, guard := range guards {
		attempt.Recent = slices.Clone(t.state.Turn.Recent)
		verdict, err := guard.Check(ctx, attempt)
		if err != nil {
			verdict = pluginapi.Verdict{Ruling: pluginapi.Deny, Reason: "it failed: " + err.Error()}
		} else if verdict.Ruling < pluginapi.Allow || verdict.Ruling > pluginapi.Halt {
			verdict = pluginapi.Verdict{Ruling: pluginapi.Deny, Reason: "its ruling is unknown"}
		}
		if verdict.Ruling > strictest.Ruling {
			verb := map[bool]string{true: "asks", false: "refuses"}[verdict.Ruling == pluginapi.Ask]
			verdict.Reason = fmt.Sprintf("the guard %q of the plugin %s %s: %s", guard.Name, guard.Plugin, verb, cmp.Or(verdict.Reason, "it gives no reason"))
			strictest = verdict
		}
	}
	return strictest
}

// clear returns nil once the guards, and the user if they are to be asked, let an attempt
// go ahead. The user is asked if a guard says so, or if a has a Reason or a Grant.
func (t *turn) clear(ctx context.Context, rules Rules, attempt pluginapi.Attempt, callID string, a Approval) error {
	attempt.Task = t.task()
	if attempt.Used == (pluginapi.Counters{}) {
		attempt.Used = t.state.Turn.Used
	}
	verdict := t.judge(ctx, rules.Guards, attempt)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case verdict.Ruling > pluginapi.Ask:
		return denial{verdict.Reason, verdict.Ruling == pluginapi.Halt}
	case verdict.Ruling == pluginapi.Ask:
		a.Reason, a.Grant = verdict.Reason, nil
	case a.Reason == "" && a.Grant == nil:
		return nil
	}
	if attempt.Task.Source != pluginapi.SourceUser {
		return denial{reason: "this needs approval, and the user did not start this turn; " + a.Reason}
	}
	return t.approve(ctx, callID, a)
}

// clearTool adds to the guards the host's own rules, which no plugin can switch off.
func (t *turn) clearTool(ctx context.Context, tool Tool, call pluginapi.ToolCall, review pluginapi.Review) error {
	rules, risk := t.Wiring.Rules(), cmp.Or(review.Risk, tool.Risk)
	grant := Grant{Plugin: tool.Plugin, Tool: tool.Name, Scope: review.Scope}
	own := t.Agent.Owner == tool.Plugin
	if t.task().Source != pluginapi.SourceUser && !own && (risk != pluginapi.RiskLow || tool.Risk != pluginapi.RiskLow) {
		return denial{reason: "only low-risk tools run in a turn that the user did not start"}
	}
	a := Approval{Action: "Run " + tool.Name, Tool: tool.ToolDeclaration, Arguments: call.Arguments, Preview: Cut(review.Preview)}
	a.Tool.Risk = risk
	switch {
	case rules.Missing != "":
		a.Reason = rules.Missing
	case slices.Contains(t.state.Turn.Interrupted, tool.Name) && tool.Effect != pluginapi.EffectRead:
		a.Reason = "an earlier call of this tool was interrupted, and may have taken effect"
	case review.Personal:
		a.Reason = "this is private, so it asks every time"
	case own, risk == pluginapi.RiskLow, rules.Mode == ModeBypass, rules.Mode == ModeAcceptEdits && tool.Effect == pluginapi.EffectEdit:
	case review.Once:
		a.Reason = "the tool wants a fresh answer for this call"
	case !slices.Contains(rules.Always, grant):
		a.Grant = &grant
	}
	return t.clear(ctx, rules, pluginapi.Attempt{Kind: pluginapi.AttemptTool, Tool: tool.info(), Arguments: call.Arguments}, call.ID, a)
}

// approve asks the user. The question is durable first, and the answer before it is acted on.
func (t *turn) approve(ctx context.Context, callID string, a Approval) error {
	if err := t.await(Waiting{CallID: callID, Tool: a.Tool.Name, Arguments: a.Arguments}); err != nil {
		return err
	}
	if t.Task.Depth > 0 {
		a.Agent = t.Agent.Identity.Name
	}
	answer := t.Wiring.User.Approve(ctx, a)
	if err := ctx.Err(); err != nil {
		return err
	}
	if t.record(eventAnswered, answerRecord{callID, answer}); answer != Once && answer != Always {
		return denial{reason: "the user did not allow this call"}
	}
	return nil
}

// await records what the user is about to be asked, unless they are being asked again.
func (t *turn) await(w Waiting) error {
	if before := t.state.Turn.Waiting; before == nil || before.CallID != w.CallID {
		t.record(eventAsked, w)
	}
	return t.commit()
}
