package openai_test

import (
	"net/http"
	"strings"
	"testing"

	"tomo/pluginapi"
)

func TestRequestBytesAreFixed(t *testing.T) {
	server := serve(t, done)
	req := server.request(
		pluginapi.Message{Role: pluginapi.RoleUser, Text: "Hi"},
		pluginapi.Message{Role: pluginapi.RoleAssistant, Reasoning: "hm", Calls: []pluginapi.ToolCall{{ID: "x", Name: "a", Arguments: `{"n": 1}`}}},
		pluginapi.Message{Role: pluginapi.RoleTool, CallID: "x", Text: "no", Failed: true},
	)
	req.System = "Be kind."
	req.Tools = []pluginapi.ToolSpec{{Name: "a", Description: "Does a."}}
	ask(t, load(t), req)

	const want = `{"model":"m","stream":true,"stream_options":{"include_usage":true},` +
		`"tools":[{"type":"function","function":{"name":"a","description":"Does a.","parameters":{"type":"object","properties":{}}}}],` +
		`"messages":[{"role":"system","content":"Be kind."},{"role":"user","content":"Hi"},` +
		`{"role":"assistant","content":"","tool_calls":[{"id":"x","type":"function","function":{"name":"a","arguments":"{\"n\": 1}"}}]},` +
		`{"role":"tool","content":"Error: no","tool_call_id":"x"}]}`
	if got := server.requests()[0]; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestGarbledCallIsSentBackWellFormed(t *testing.T) {
	for _, arguments := range []string{"", `{"n":`, `{}{}`, "null", "[1]"} {
		server := serve(t, done)
		calls := []pluginapi.ToolCall{{ID: "x", Name: "tools.a b", Arguments: arguments}}
		ask(t, load(t), server.request(pluginapi.Message{Role: pluginapi.RoleAssistant, Calls: calls}))
		if got := server.requests()[0]; !strings.Contains(got, `{"name":"tools_a_b","arguments":"{}"}`) {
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
			home, other := serve(t, fragment(0, "", "a", "")+fragment(1, "", "b", "")+c.stream+done), serve(t, done)
			m := ask(t, load(t), home.request()).Message
			m.Calls[1].ID = "from-the-host"
			otherModel := home.request(m)
			otherModel.Connection.Model = "n"

			restarted := load(t)
			ask(t, restarted, home.request(m))
			ask(t, restarted, otherModel)
			ask(t, restarted, other.request(m))

			if got := home.requests()[1]; !strings.Contains(got, c.want) {
				t.Errorf("its source got %s", got)
			}
			for _, got := range []string{home.requests()[2], other.requests()[0]} {
				if strings.Contains(got, "reasoning") || strings.Contains(got, "c2ln") {
					t.Errorf("another source got %s", got)
				}
			}
		})
	}
}

func TestObjectionToAFieldIsMetAndRemembered(t *testing.T) {
	server := serveFunc(t, func(request string) (int, string) {
		if strings.Contains(request, "stream_options") {
			return http.StatusUnprocessableEntity, `{"detail":[{"loc":["body","stream_options"],"msg":"Extra inputs"}]}`
		}
		if !strings.Contains(request, `"reasoning_content":""`) {
			return http.StatusBadRequest, `{"error":{"message":"The reasoning_content must be passed back."}}`
		}
		return http.StatusOK, done
	})
	p, req := load(t), server.request(pluginapi.Message{Role: pluginapi.RoleAssistant, Text: "Hi"})
	ask(t, p, req)
	ask(t, p, req)
	if n := len(server.requests()); n != 4 {
		t.Errorf("%d requests, want 3 and then 1", n)
	}
}

func TestObjectionThatCannotBeMetIsReported(t *testing.T) {
	server := serveFunc(t, func(string) (int, string) { return http.StatusBadRequest, "bad stream_options" })
	_, err := try(t, load(t), server.request())
	wantError(t, err, "bad stream_options")
}
