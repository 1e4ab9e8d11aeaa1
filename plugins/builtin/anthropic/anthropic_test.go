package anthropic_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/anthropic"
	"tomo/plugins/builtin/internal/expect"
	"tomo/plugins/builtin/internal/modeltest"
)

func load(t *testing.T) *modeltest.Plugin { return modeltest.Load(t, anthropic.Init) }

func begin(index int, block string) string {
	return modeltest.Event(fmt.Sprintf(`{"type":"content_block_start","index":%d,"content_block":%s}`, index, block))
}

func more(index int, field, text string) string {
	return modeltest.Event(fmt.Sprintf(`{"type":"content_block_delta","index":%d,"delta":{%q:%q}}`, index, field, text))
}

func stop(reason string) string {
	return modeltest.Event(`{"type":"message_delta","delta":{"stop_reason":"`+reason+`"},"usage":{"input_tokens":null,"output_tokens":2}}`) +
		modeltest.Event(`{"type":"message_stop"}`)
}

const mark = `"cache_control":{"type":"ephemeral"}`

func TestRequestBytesAreFixed(t *testing.T) {
	server := modeltest.Serve(t, stop("end_turn"))
	failed := modeltest.Result("x", "no")
	failed.Failed, failed.Pictures = true, modeltest.Pictures()
	req := server.Request(modeltest.User("Hi"), modeltest.Assistant("Hm."), modeltest.User("Go"),
		modeltest.Calls("x", "y"), failed, modeltest.Result("y", ""), modeltest.User("<context>"))
	req.System = "Be kind."
	load(t).Ask(req)
	expect.Contains(t, server.Last(), `{"model":"m","stream":true,"max_tokens":32000,`+
		`"tools":[{"name":"a","description":"Does a.","input_schema":{"type":"object","properties":{}},`+mark+`}],`+
		`"system":[{"type":"text","text":"Be kind.",`+mark+`}],"messages":[{"role":"user","content":[{"type":"text","text":"Hi"}]},`+
		`{"role":"assistant","content":[{"type":"text","text":"Hm.",`+mark+`}]},{"role":"user","content":[{"type":"text","text":"Go"}]},`+
		`{"role":"assistant","content":[{"type":"tool_use","id":"x","name":"a","input":{}},{"type":"tool_use","id":"y","name":"a","input":{}}]},`+
		`{"role":"user","content":[{"type":"tool_result","tool_use_id":"x","content":[`+
		`{"type":"image","source":{"type":"base64","media_type":"image/png","data":"`+modeltest.PNG+`"}},{"type":"text","text":"no"}],"is_error":true},`+
		`{"type":"tool_result","tool_use_id":"y","content":[{"type":"text","text":"(nothing)"}],`+mark+`},{"type":"text","text":"\u003ccontext\u003e"}]}]}`)
}

func TestModelsAreAskedForInOnePageWithTheVersion(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, `{"data":[{"id":%q}]}`, r.RequestURI+" "+r.Header.Get("Anthropic-Version"))
	}))
	defer server.Close()
	got, err := load(t).Provider.Models(t.Context(), pluginapi.Connection{BaseURL: server.URL + "/anthropic"})
	if err != nil || !slices.Equal(got, []string{"/anthropic/v1/models?limit=1000 2023-06-01"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTextReasoningAndUsageAreRead(t *testing.T) {
	const usage = `"usage":{"input_tokens":1,"cache_creation_input_tokens":3,"cache_read_input_tokens":5,"output_tokens":2}`
	start := modeltest.Event(`{"type":"message_start","message":{"content":[],` + usage + `}}`)
	for name, body := range map[string]string{
		"streamed":   start + begin(0, `{"type":"thinking"}`) + more(0, "thinking", "hm") + "event: ping\ndata: {}\n\n" + begin(1, `{"type":"text","text":"H"}`) + more(1, "text", "i") + stop("end_turn"),
		"not begun":  start + more(0, "thinking", "hm") + modeltest.Event(`{"type":"new"}`) + more(0, "text", "Hi") + stop(""),
		"plain JSON": `{"type":"message","content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"Hi"}],` + usage + `}`,
	} {
		o := load(t).Ask(modeltest.Serve(t, body).Request())
		if o.Message.Text != "Hi" || o.Message.Reasoning != "hm" || o.Streamed != (pluginapi.Delta{Text: "Hi", Reasoning: "hm"}) ||
			o.Usage != (pluginapi.Usage{Input: 9, Cached: 5, Output: 2}) || o.Truncated {
			t.Errorf("%s: got %+v", name, o)
		}
	}
}

func TestEndingIsRead(t *testing.T) {
	for _, reason := range []string{"max_tokens", "model_context_window_exceeded"} {
		if o := load(t).Ask(modeltest.Serve(t, stop(reason)).Request()); !o.Truncated {
			t.Errorf("%s: got %+v", reason, o)
		}
	}
	_, err := load(t).Try(modeltest.Serve(t, stop("refusal")).Request())
	modeltest.WantError(t, err, "content filter")
	_, err = load(t).Try(modeltest.Serve(t, strings.Repeat(call(0, "x"), 200)+stop("tool_use")).Request())
	modeltest.WantError(t, err, "too long")
}

func call(index int, id string) string {
	return begin(index, `{"type":"tool_use","id":"`+id+`","name":"a","input":{}}`)
}

func TestBlocksBecomeTheCallsThatTheModelMeant(t *testing.T) {
	const one, two = `{"n":1}`, `{"n":2}`
	input := func(index int, text string) string { return more(index, "partial_json", text) }
	type calls = []pluginapi.ToolCall
	pair := calls{{ID: "x", Name: "a", Arguments: one}, {ID: "y", Name: "a", Arguments: two}}

	for name, c := range map[string]struct {
		stream string
		want   calls
	}{
		"interleaved":      {call(0, "x") + call(1, "y") + input(0, `{"n"`) + input(1, two) + input(0, `:1}`), pair},
		"both at index 0":  {call(0, "x") + input(0, one) + call(0, "y") + input(0, two), pair},
		"no index":         {strings.ReplaceAll(call(0, "x")+input(0, one)+call(0, "y")+input(0, two), `"index":0,`, ""), pair},
		"text in between":  {call(0, "x") + begin(0, `{"type":"text"}`) + input(0, one), pair[:1]},
		"whole at once":    {begin(0, `{"type":"tool_use","id":"x","name":"a","input":`+one+`}`), pair[:1]},
		"the server's own": {call(0, "x") + input(0, one) + begin(1, `{"type":"server_tool_use","name":"b"}`) + input(1, two), pair[:1]},
		"no id, glued":     {call(0, "") + input(0, one+two), calls{{Name: "a", Arguments: one}, {Name: "a", Arguments: two}}},
		"empty arguments":  {call(0, "x") + input(0, ""), calls{{ID: "x", Name: "a", Arguments: "{}"}}},
		"malformed":        {call(0, "x") + input(0, "{"), calls{{ID: "x", Name: "a", Arguments: "{"}}},
	} {
		if got := load(t).Ask(modeltest.Serve(t, c.stream+stop("end_turn")).Request()).Message.Calls; !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func thinkingCall() string {
	return begin(0, `{"type":"thinking","thinking":"","signature":""}`) + more(0, "thinking", " hm\n") + more(0, "signature", "c2") + more(0, "signature", "ln") +
		begin(1, `{"type":"redacted_thinking","data":"cmVk"}`) + begin(2, `{"type":"text","text":"Hi"}`) +
		begin(3, `{"type":"thinking"}`) + more(3, "signature", "dHdv") + call(4, "x") + stop("tool_use")
}

func TestThoughtsGoBackUnchangedAndInTheirPlaces(t *testing.T) {
	server := modeltest.Serve(t, thinkingCall())
	m := load(t).Ask(server.Request()).Message
	load(t).Ask(server.Request(modeltest.User("Hi"), m, modeltest.Result("x", "one")))
	expect.Contains(t, server.Last(), `[{"type":"thinking","thinking":" hm\n","signature":"c2ln"},{"type":"redacted_thinking","data":"cmVk"},`+
		`{"type":"text","text":"Hi"},{"type":"thinking","thinking":"","signature":"dHdv"},{"type":"tool_use","id":"x","name":"a","input":{},`+mark+`}]`)
}

func TestObjectionsAreMetAndRememberedIfTheyWillRecur(t *testing.T) {
	for _, c := range []struct {
		refused, objection, want string
		requests                 int // for two replies
	}{
		{"never", "", `"thinking":{"type":"adaptive","display":"summarized"},"output_config":{"effort":"medium"}`, 2},
		{"adaptive", "adaptive thinking is not supported on this model", `"thinking":{"type":"enabled","budget_tokens":4096},"tools"`, 3},
		{"32000", "max_tokens is too large: 32000. The maximum context length is 32768", `"max_tokens":8192`, 3},
		{"cache_control", "cache_control: Extra inputs are not permitted", `"input":{}}]`, 3},
		{"c2ln", "Invalid `signature` in `thinking` block. The block is bound to a different conversation.", `"content":[{"type":"text","text":"Hi"},{"type":"tool_use"`, 3},
		{"adaptive", "a final `assistant` message must start with a thinking block", `"thinking":{"type":"disabled"},"tools"`, 4},
	} {
		server := modeltest.ServeFunc(t, func(request string) (int, string) {
			if strings.Contains(request, "tool_result") && strings.Contains(request, c.refused) {
				return http.StatusBadRequest, c.objection
			}
			return http.StatusOK, thinkingCall()
		})
		p := load(t)
		p.Settings = pluginapi.Values{"effort": "medium"}
		req := server.Request(modeltest.User("Go"), p.Ask(server.Request()).Message, modeltest.Result("x", "one"))
		p.Ask(req)
		p.Ask(req)
		if expect.Contains(t, server.Last(), c.want); len(server.Requests())-1 != c.requests {
			t.Errorf("%s: %d requests, want %d", c.objection, len(server.Requests())-1, c.requests)
		}
	}
}
