package openai_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
	"tomo/plugins/builtin/internal/modeltest"
)

func TestRequestBytesAreFixed(t *testing.T) {
	server := modeltest.Serve(t, done)
	req := server.Request(
		pluginapi.Message{Role: pluginapi.RoleUser, Text: "Hi"},
		pluginapi.Message{Role: pluginapi.RoleAssistant, Reasoning: "hm", Calls: []pluginapi.ToolCall{{ID: "x", Name: "a", Arguments: `{"n": 1}`}}},
		pluginapi.Message{Role: pluginapi.RoleTool, CallID: "x", Text: "no", Failed: true},
	)
	req.System = "Be kind."
	load(t).Ask(req)

	const want = `{"model":"m","stream":true,"stream_options":{"include_usage":true},` +
		`"tools":[{"type":"function","function":{"name":"a","description":"Does a.","parameters":{"type":"object","properties":{}}}}],` +
		`"messages":[{"role":"system","content":"Be kind."},{"role":"user","content":"Hi"},` +
		`{"role":"assistant","content":"","tool_calls":[{"id":"x","type":"function","function":{"name":"a","arguments":"{\"n\": 1}"}}]},` +
		`{"role":"tool","content":"Error: no","tool_call_id":"x"}]}`
	if got := server.Requests()[0]; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestGarbledCallIsSentBackWellFormed(t *testing.T) {
	for _, arguments := range []string{"", `{"n":`, `{}{}`, "null", "[1]"} {
		server := modeltest.Serve(t, done)
		calls := []pluginapi.ToolCall{{ID: "x", Name: "tools.a b", Arguments: arguments}}
		load(t).Ask(server.Request(pluginapi.Message{Role: pluginapi.RoleAssistant, Calls: calls}))
		if got := server.Requests()[0]; !strings.Contains(got, `{"name":"tools_a_b","arguments":"{}"}`) {
			t.Errorf("%q: sent %s", arguments, got)
		}
	}
}

func TestReasoningAndSignaturesReturnOnlyToTheirSource(t *testing.T) {
	const (
		extra   = `"extra_content":{"google":{"thought_signature":"c2ln"}}`
		details = `"reasoning_details":[{"type":"reasoning.encrypted","data":"c2ln"}]`
	)
	for name, c := range map[string]struct{ stream, want string }{
		"reasoning":       {delta(`{"reasoning_content":"h"}`) + delta(`{"reasoning_content":"m\n"}`), `"reasoning_content":"hm\n"`},
		"empty reasoning": {delta(`{"reasoning_content":""}`), `"reasoning_content":""`},
		"details":         {delta(`{` + details + `}`), details},
		"signature":       {delta(`{"tool_calls":[{` + extra + `}]}`), `"name":"b","arguments":"{}"},` + extra},
	} {
		t.Run(name, func(t *testing.T) {
			home, other := modeltest.Serve(t, fragment(0, "", "a", "")+fragment(1, "", "b", "")+c.stream+done), modeltest.Serve(t, done)
			m := load(t).Ask(home.Request()).Message
			m.Calls[1].ID = "from-the-host"
			otherModel := home.Request(m)
			otherModel.Connection.Model = "n"

			restarted := load(t)
			restarted.Ask(home.Request(m))
			restarted.Ask(otherModel)
			restarted.Ask(other.Request(m))

			if got := home.Requests()[1]; !strings.Contains(got, c.want) {
				t.Errorf("its source got %s", got)
			}
			for _, got := range []string{home.Requests()[2], other.Requests()[0]} {
				if strings.Contains(got, "reasoning") || strings.Contains(got, "c2ln") {
					t.Errorf("another source got %s", got)
				}
			}
		})
	}
}

func TestObjectionToAFieldIsMetAndRemembered(t *testing.T) {
	server := modeltest.ServeFunc(t, func(request string) (int, string) {
		if strings.Contains(request, "stream_options") {
			return http.StatusUnprocessableEntity, `{"detail":[{"loc":["body","stream_options"],"msg":"Extra inputs"}]}`
		}
		if !strings.Contains(request, `"reasoning_content":""`) {
			return http.StatusBadRequest, `{"error":{"message":"The reasoning_content must be passed back."}}`
		}
		return http.StatusOK, done
	})
	p, req := load(t), server.Request(pluginapi.Message{Role: pluginapi.RoleAssistant, Text: "Hi"})
	p.Ask(req)
	p.Ask(req)
	if n := len(server.Requests()); n != 4 {
		t.Errorf("%d requests, want 3 and then 1", n)
	}
}

func TestObjectionThatCannotBeMetIsReported(t *testing.T) {
	server := modeltest.ServeFunc(t, func(string) (int, string) { return http.StatusBadRequest, "bad stream_options" })
	_, err := load(t).Try(server.Request())
	modeltest.WantError(t, err, "bad stream_options")
}

func TestPicturesOfResultsFollowAllTheResults(t *testing.T) {
	server := modeltest.Serve(t, done)
	shown := modeltest.Result("x", "")
	shown.Pictures = modeltest.Pictures()
	load(t).Ask(server.Request(modeltest.User("Hi"), modeltest.Calls("x", "y"), shown, modeltest.Result("y", "two")))
	expect.Contains(t, server.Last(), `{"role":"tool","content":"[its pictures follow the results]","tool_call_id":"x"},{"role":"tool","content":"two","tool_call_id":"y"},`+
		`{"role":"user","content":[{"type":"image_url","image_url":{"url":"data:image/png;base64,`+modeltest.PNG+`"}},{"type":"text","text":"[pictures from the tools`)
}

func TestOnlyModelsThatNeedACacheMarkGetOne(t *testing.T) {
	for model, want := range map[string]string{
		"anthropic/claude-x": `[{"type":"text","text":"one","cache_control":{"type":"ephemeral"}}]`,
		"gpt-9":              `[{"type":"text","text":"one","prompt_cache_breakpoint":{"mode":"explicit"}}]`,
		"gpt-oss:20b":        `"one"`,
	} {
		server := modeltest.Serve(t, done)
		req := server.Request(modeltest.User("one"), modeltest.Assistant("two"), modeltest.User("three"))
		req.Connection.Model = model
		load(t).Ask(req)
		expect.Contains(t, server.Last(), `"content":`+want+`},{"role":"assistant","content":"two"},{"role":"user","content":"three"}`)
	}
}

func TestVendorsDemandsOfAHistoryAreMet(t *testing.T) {
	for name, c := range map[string]struct{ objection, demand string }{
		"signature": {`[{"error":{"message":"Function call is missing a thought_signature in functionCall parts."}}]`, `"thought_signature":"skip_thought_signature_validator"`},
		"short ids": {"Tool call id was call_1 but must be a-z, A-Z, 0-9, with a length of 9.", `"tool_call_id":"[0-9a-f]{9}"`},
		"bridge":    {"Unexpected role 'user' after role 'tool'", `"call_1"},{"role":"assistant"`},
		"no system": {"System role not supported", `"messages":\[{"role":"user","content":"Be kind.\\n\\nHi"}`},
		"limit":     {"Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", `true},"max_completion_tokens":99,"reasoning_effort":"low"`},
	} {
		t.Run(name, func(t *testing.T) {
			server := modeltest.ServeFunc(t, func(request string) (int, string) {
				if !regexp.MustCompile(c.demand).MatchString(request) {
					return http.StatusBadRequest, c.objection
				}
				return http.StatusOK, done
			})
			req := server.Request(modeltest.User("Hi"), modeltest.Calls("call_1"), modeltest.Result("call_1", "one"), modeltest.User("And?"))
			req.System = "Be kind."
			p := load(t)
			p.Settings = pluginapi.Values{"max_tokens": 99, "effort": "low"}
			if o := p.Ask(req); o.Notice != "" || len(server.Requests()) != 2 {
				t.Errorf("got %+v after %d requests", o, len(server.Requests()))
			}
		})
	}
}
