package app_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tomo/app/loader"
	"tomo/chat"
	"tomo/pluginapi/plugintest"
)

func TestSchemaIsDerivedFromTheStructOrGivenOutright(t *testing.T) {
	w := one(t, "tool", `
		reg.Tool(api.Tool{Name: "add", Description: "Adds.", Group: "maths", Risk: api.RiskLow,
			Handler: func(c context.Context, args AddArgs) (map[string]int, error) { return map[string]int{"sum": args.A + args.B}, c.Err() }})
		reg.Tool(api.Tool{Name: "Say-it_2", Risk: api.RiskLow,
			Parameters: map[string]any{"type": "object", "properties": map[string]any{"text": map[string]any{"enum": []string{"<a>"}}}, "required": []string{"text"}},
			Handler: func(args map[string]any) any { return args }})
---
type AddArgs struct {
	A int `+"`json:\"a\" jsonschema:\"the first\"`"+`
	B int `+"`json:\"b,omitempty\"`"+`
}`)
	tools, err := w.Tools(t.Context())
	w.must(err)
	tools = slices.DeleteFunc(tools, func(t chat.Tool) bool { return t.Plugin != "p" })
	w.equal([]string{tools[0].Group, tools[1].Group}, []string{"default", "maths"})
	w.equal(string(tools[1].Parameters), `{"type":"object","properties":{"a":{"type":"integer","description":"the first"},"b":{"type":"integer"}},"required":["a"],"additionalProperties":false}`)
	for _, c := range [][3]string{
		{"add", `{"a": 1, "b": 2}`, `{"sum":3}`},
		{"add", `{"a": 10.0, "b": 2.00}`, `{"sum":12}`},
		{"add", `{"a": 1}`, `{"sum":1}`},
		{"add", `{"b": 2}`, `missing properties: ["a"]`},
		{"add", `{"a": "1"}`, "integer"},
		{"add", `{"a": 1`, "not valid JSON"},
		{"Say-it_2", `{"text": "<a>"}`, `{"text":"<a>"}`},
		{"Say-it_2", `{"text": "b"}`, "enum"},
	} {
		w.contains(fmt.Sprint(w.CallTool(c[0], c[1])), c[2])
	}
}

func TestBadToolIsRefusedWithTheReason(t *testing.T) {
	w := newWorld(t)
	cases := map[string]string{
		`Name: "", Handler: func() {}`:                                      "1 to 64",
		`Name: strings.Repeat("x", 65), Handler: func() {}`:                 "1 to 64",
		`Name: "a.b", Handler: func() {}`:                                   "1 to 64",
		`Name: "x"`:                                                         "Handler is not set",
		`Name: "x", Handler: 3`:                                             "must be a func",
		`Name: "x", Handler: func(a, b int) {}`:                             "must be a func",
		`Name: "x", Handler: func(args map[string]any) {}`:                  "needs Parameters",
		`Name: "x", Handler: func() {}, Risk: "none"`:                       "low, medium or high",
		`Name: "x", Handler: func() {}, Timeout: 30`:                        "time.Second",
		`Name: "x", Handler: func() {}, Parameters: map[string]any{"x": 1}`: `"object"`,
	}
	reasons := map[string]string{}
	for fields, reason := range cases {
		id := fmt.Sprint("p", len(reasons))
		reasons[id] = reason
		w.add(id, "tool", "reg.Tool(api.Tool{"+fields+"})")
	}
	w.start()
	for id, reason := range reasons {
		w.wantState(id, loader.Failed, reason)
	}
}

func TestOnlyLowRiskRunsUnasked(t *testing.T) {
	w := one(t, "tool", `for _, risk := range []api.Risk{"", api.RiskLow, api.RiskMedium, api.RiskHigh} {
		reg.Tool(api.Tool{Name: "t" + string(risk), Risk: risk, Handler: func() {}})
	}`)
	for _, allow := range []bool{false, true} {
		w.SetApproval(allow)
		for _, name := range []string{"t", "tlow", "tmedium", "thigh"} {
			if _, err := w.CallTool(name, ""); (err == nil) != (allow || name == "tlow") {
				t.Errorf("with approval %v, %s gave %v", allow, name, err)
			}
		}
	}
}

func TestToolsFaultGoesToTheModelAndTheTurnGoesOn(t *testing.T) {
	w := one(t, "tool", `
		reg.Tool(api.Tool{Name: "fails", Risk: api.RiskLow, Handler: func() error { return errors.New("no such city") }})
		reg.Tool(api.Tool{Name: "panics", Risk: api.RiskLow, Handler: func() { panic("boom") }})
		reg.Tool(api.Tool{Name: "slow", Risk: api.RiskLow, Timeout: 20 * time.Millisecond, Handler: func(c context.Context) { <-c.Done() }})
		reg.Tool(api.Tool{Name: "huge", Risk: api.RiskLow, Handler: func() string { return strings.Repeat("字", 1000000) }})`)
	for name, want := range map[string]string{
		"fails": "no such city", "panics": "main.go:6:", "slow": "longer than 20ms", "huge": "[cut:", "absent": `no tool named "absent"`,
	} {
		w.equal(w.chat("go", plugintest.Call(name, "{}"), plugintest.Say("Noted.")), "Noted.")
		result, _, _ := strings.Cut(w.lastMessage(), "\n\n<context>")
		if w.contains(result[max(0, len(result)-500):], want); len(result) > chat.MaxResult {
			t.Errorf("%s gave %d bytes", name, len(result))
		}
	}
}

func TestModelThatNeverStopsCallingToolsEndsInAMessage(t *testing.T) {
	for _, c := range []struct {
		calls           int
		name, arguments string
		says            string
	}{
		{9, "again", `{"n":0}`, "8 times over"},
		{40, "again", `{"n":%d}`, "used its 40 steps"},
		{50, "missing", `{"n":%d}`, "50 times without answering"},
		{50, "again", `{"n":%d`, "50 times without answering"},
	} {
		t.Run(c.says, func(t *testing.T) {
			w := one(t, "tool", `reg.Tool(api.Tool{Name: "again", Risk: api.RiskLow, Handler: func(struct{ N int `+"`json:\"n\"`"+` }) {}})`)
			for i := range c.calls {
				w.Script(plugintest.Call(c.name, strings.ReplaceAll(c.arguments, "%d", fmt.Sprint(i))))
			}
			w.contains(fmt.Sprint(w.Submit("go")), c.says)
			w.equal(w.chat("stop"), "OK.")
		})
	}
}

func TestSlashCommandsRunAndCompleteWithNoModel(t *testing.T) {
	w := newWorld(t)
	w.add("p", "command", `reg.Command(api.Command{Name: "roll", Usage: "DICE", Description: "Roll dice",
		Complete: func(args string) []string { return []string{"d6", "d20", "coin"} },
		Run: func(args string) (string, error) {
			if args == "" { return "", errors.New("name the dice") }
			return "rolled " + args, nil
		}})`)
	w.add("thief", "command", `reg.Command(api.Command{Name: "new", Run: func(args string) (string, error) { return "", nil }})`)
	w.start()
	w.wantState("thief", loader.Failed, "Tomo has a command")
	w.equal(w.chat(" /Roll  d6 "), "rolled d6")
	w.contains(w.chat("/help"), "/roll DICE — Roll dice", "/new")
	w.contains(fmt.Sprint(w.Submit("/roll")), "name the dice")
	w.contains(fmt.Sprint(w.Submit("/rol")), `did you mean "roll"`)
	w.equal(fmt.Sprint(w.Complete(t.Context(), "/ro")), "[{/roll  /roll DICE — Roll dice}]")
	w.equal(fmt.Sprint(w.Complete(t.Context(), "/roll d")), "[{/roll d6 d6} {/roll d20 d20}]")
	w.equal(len(w.Seen().Requests), 0)

	for typed, sent := range map[string]string{"//roll": "/roll\n", "/etc/hosts is what?": "/etc/hosts is what?\n"} {
		w.chat(typed)
		if !strings.HasPrefix(w.lastMessage(), sent) {
			t.Errorf("%q was sent as %q", typed, w.lastMessage())
		}
	}
}

func TestToolTakesAndReturnsThePluginsOwnTypes(t *testing.T) {
	w := one(t, "tool", `reg.Tool(api.Tool{Name: "t", Risk: api.RiskLow, Handler: func(args Args) (Args, error) {
		if args.Levels == nil { return args, Fault("no levels") }
		return args, nil
	}})
---
type Args struct { Levels []Level `+"`json:\",omitempty\"`"+` }
type Level int
func (l Level) MarshalText() ([]byte, error) { return []byte(strings.Repeat("!", int(l))), nil }
func (l *Level) UnmarshalText(text []byte) error { *l = Level(len(text)); return nil }
type Fault string
func (f Fault) Error() string { return string(f) }`)
	w.equal(fmt.Sprint(w.CallTool("t", `{"Levels": ["ab"]}`)), `{"Levels":["!!"]}<nil>`)
	_, err := w.CallTool("t", "{}")
	w.stop()
	w.equal(err.Error(), "no levels")
}

func TestSchemaTellsTheModelHowToWriteATime(t *testing.T) {
	w := one(t, "tool", `
		reg.Tool(api.Tool{Name: "year", Risk: api.RiskLow, Handler: func(args struct{ When time.Time }) int { return args.When.Year() }})`)
	tools, err := w.Tools(t.Context())
	w.must(err)
	tools = slices.DeleteFunc(tools, func(t chat.Tool) bool { return t.Plugin != "p" })
	w.contains(string(tools[0].Parameters), `"When":{"type":"string","format":"date-time"}`)
	w.contains(fmt.Sprint(w.CallTool("year", `{"When": "2027-01-04T09:00:00Z"}`)), "2027")
}
