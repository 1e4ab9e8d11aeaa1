package responses_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
	"tomo/plugins/builtin/internal/modeltest"
	"tomo/plugins/builtin/responses"
)

func load(t *testing.T) *modeltest.Plugin { return modeltest.Load(t, responses.Init) }

func event(kind, fields string) string {
	return modeltest.Event(`{"type":"response.` + kind + `",` + fields + `}`)
}

func added(item string) string    { return event("output_item.added", `"item":`+item) }
func finished(item string) string { return event("output_item.done", `"item":`+item) }
func completed(items ...string) string {
	return event("completed", `"response":{"error":null,"output":[`+strings.Join(items, ",")+`]}`)
}

const (
	thought = `{"type":"reasoning","id":"rs_1","summary":[{"type":"summary_text","text":"hm"}],"encrypted_content":"c2ln"}`
	message = `{"type":"message","id":"msg_1","phase":"commentary","role":"assistant","status":"completed","content":[{"type":"output_text","text":"Hi","annotations":[]}]}`
)

func TestRequestBytesAreFixed(t *testing.T) {
	server, p := modeltest.Serve(t, completed()), load(t)
	p.Settings = pluginapi.Values{"max_tokens": 16, "effort": "low"}
	failed := modeltest.Result("x", "no")
	failed.Failed, failed.Pictures = true, modeltest.Pictures()
	req := server.Request(modeltest.User("Hi"), modeltest.Assistant("Hm."), modeltest.Calls("x"), failed)
	req.System, req.Connection.Model = "Be kind.", "gpt-9"
	p.Ask(req)
	expect.Contains(t, server.Last(), `{"model":"gpt-9","stream":true,"store":false,"include":["reasoning.encrypted_content"],`+
		`"reasoning":{"effort":"low","summary":"auto"},"max_output_tokens":16,"prompt_cache_key":"tomo","instructions":"Be kind.",`+
		`"tools":[{"type":"function","name":"a","description":"Does a.","parameters":{"type":"object","properties":{}},"strict":false}],"input":[`+
		`{"type":"message","role":"user","content":[{"type":"input_text","text":"Hi","prompt_cache_breakpoint":{"mode":"explicit"}}]},`+
		`{"type":"message","role":"assistant","content":"Hm."},{"type":"function_call","call_id":"x","name":"a","arguments":"{}"},`+
		`{"type":"function_call_output","call_id":"x","output":[{"type":"input_image","image_url":"data:image/png;base64,`+modeltest.PNG+`","detail":"auto"},`+
		`{"type":"input_text","text":"Error: no"}]}]}`)
}

func TestTextAndReasoningArriveOnceHoweverOftenTheyAreTold(t *testing.T) {
	deltas := event("reasoning_summary_part.added", `"part":{}`) + event("reasoning_summary_text.delta", `"delta":"hm"`) + event("output_text.delta", `"delta":"Hi"`)
	for name, body := range map[string]string{
		"every way":      added(`{"type":"reasoning"}`) + added(`{"type":"message"}`) + deltas + finished(thought) + finished(message) + completed(thought, message),
		"deltas alone":   deltas + event("other.delta", `"delta":{}`) + completed(),
		"raw reasoning":  event("reasoning_text.delta", `"delta":"hm"`) + event("refusal.delta", `"delta":"Hi"`) + completed(),
		"items alone":    finished(thought) + finished(message) + completed(),
		"the end alone":  completed(thought, message),
		"plain JSON":     `{"output":[` + thought + `,` + message + `]}`,
		"types as names": deltas + "event: response.completed\ndata: {}\n\n",
	} {
		o := load(t).Ask(modeltest.Serve(t, body).Request())
		if o.Message.Text != "Hi" || o.Message.Reasoning != "hm" || o.Streamed != (pluginapi.Delta{Text: "Hi", Reasoning: "hm"}) {
			t.Errorf("%s: got %+v", name, o)
		}
	}
}

func TestSeparateMessagesAreParagraphs(t *testing.T) {
	one := added(`{"type":"message"}`) + event("output_text.delta", `"delta":"Hi"`)
	if o := load(t).Ask(modeltest.Serve(t, one+one+completed()).Request()); o.Message.Text != "Hi\n\nHi" {
		t.Errorf("got %+v", o)
	}
}

func TestEventsBecomeTheCallsThatTheModelMeant(t *testing.T) {
	const one, two = `{"n":1}`, `{"n":2}`
	item := func(id, arguments string) string {
		return fmt.Sprintf(`{"type":"function_call","call_id":%q,"name":"a","arguments":%q}`, id, arguments)
	}
	begin := func(index int, id string) string {
		return event("output_item.added", fmt.Sprintf(`"output_index":%d,"item":%s`, index, item(id, "")))
	}
	more := func(where, text string) string {
		return event("function_call_arguments.delta", fmt.Sprintf(`%s,"delta":%q`, where, text))
	}
	const first, second, x, y = `"output_index":0`, `"output_index":1`, `"item_id":"x"`, `"item_id":"y"`
	type calls = []pluginapi.ToolCall
	pair := calls{{ID: "x", Name: "a", Arguments: one}, {ID: "y", Name: "a", Arguments: two}}

	for name, c := range map[string]struct {
		stream string
		want   calls
	}{
		"interleaved":     {begin(0, "x") + begin(1, "y") + more(first, `{"n"`) + more(second, two) + more(first, `:1}`), pair},
		"no index":        {added(item("x", "")) + added(item("y", "")) + more(x, one) + more(y, two), pair},
		"both at index 0": {begin(0, "x") + more(first, one) + begin(0, "y") + more(first, two), pair},
		"changing ids":    {begin(0, "x") + begin(1, "y") + more(first+`,"item_id":"p"`, one) + more(second+`,"item_id":"q"`, two), pair},
		"told thrice":     {begin(0, "x") + more(x, one) + finished(item("x", one)) + finished(item("x", one)) + completed(item("x", one)), pair[:1]},
		"only when done":  {begin(0, "x") + event("function_call_arguments.done", x+`,"arguments":`+one) + finished(item("x", "")), pair[:1]},
		"never begun":     {finished(item("x", one)) + finished(item("y", two)), pair},
		"only at the end": {begin(0, "x") + completed(item("x", one), item("y", two)), pair},
		"no id, glued":    {finished(item("", one+two)), calls{{Name: "a", Arguments: one}, {Name: "a", Arguments: two}}},
		"empty arguments": {finished(item("x", "")), calls{{ID: "x", Name: "a", Arguments: "{}"}}},
	} {
		if got := load(t).Ask(modeltest.Serve(t, c.stream+completed()).Request()).Message.Calls; !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestItemsGoBackAsTheyCame(t *testing.T) {
	const (
		call   = `{"type":"function_call","id":"fc_1","call_id":"x","name":"a","arguments":"{}"}`
		second = `{"type":"reasoning","id":"rs_2","summary":[],"encrypted_content":"dHdv"}`
	)
	all := []string{thought, message, second, call}
	for stream, want := range map[string]string{
		added(`{"type":"reasoning","id":"rs_1","encrypted_content":"c2"}`) + finished(thought) + finished(message) + finished(second) + finished(call) + completed(): strings.Join(all, ","),
		// A thought that was not sent whole is not stored either, and neither are the ids that lean on it.
		completed(`{"type":"reasoning","id":"rs_1"}`, call): `{"type":"function_call","call_id":"x","name":"a","arguments":"{}"}`,
	} {
		server := modeltest.Serve(t, stream)
		m := load(t).Ask(server.Request()).Message
		load(t).Ask(server.Request(modeltest.User("Hi"), m, modeltest.Result("x", "one")))
		expect.Contains(t, server.Last(), `"content":"Hi"},`+want+`,{"type":"function_call_output"`)
	}
}

func TestEndingAndUsageAreRead(t *testing.T) {
	incomplete := func(reason string) *modeltest.Server {
		return modeltest.Serve(t, event("incomplete", `"response":{"incomplete_details":{"reason":"`+reason+`"},`+
			`"usage":{"input_tokens":9,"output_tokens":2,"input_tokens_details":{"cached_tokens":7}}}`))
	}
	if o := load(t).Ask(incomplete("max_output_tokens").Request()); !o.Truncated || o.Usage != (pluginapi.Usage{Input: 9, Cached: 7, Output: 2}) {
		t.Errorf("got %+v", o)
	}
	_, err := load(t).Try(incomplete("content_filter").Request())
	modeltest.WantError(t, err, "content filter")
	_, err = load(t).Try(modeltest.Serve(t, strings.Repeat(added(`{"type":"message"}`), 600)+completed()).Request())
	modeltest.WantError(t, err, "too long")
}

func TestOlderModelIsAskedForLessWithoutANotice(t *testing.T) {
	server := modeltest.ServeFunc(t, func(request string) (int, string) {
		switch {
		case strings.Contains(request, "encrypted"):
			return http.StatusBadRequest, "Encrypted content is not supported with this model."
		case strings.Contains(request, `"reasoning"`):
			return http.StatusBadRequest, "Unsupported parameter: 'reasoning.effort' is not supported with this model."
		case strings.Contains(request, "breakpoint"):
			return http.StatusBadRequest, "prompt_cache_breakpoint is not supported on this model"
		}
		return http.StatusOK, completed()
	})
	p, req := load(t), server.Request(modeltest.User("Hi"), modeltest.Assistant("Hm."), modeltest.User("So?"))
	req.Connection.Model = "gpt-4o"
	if notices := p.Ask(req).Notice + p.Ask(req).Notice; notices != "" || len(server.Requests()) != 5 {
		t.Errorf("%d requests, want 4 and then 1; told %q", len(server.Requests()), notices)
	}
}
