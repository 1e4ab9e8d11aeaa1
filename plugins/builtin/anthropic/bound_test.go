package anthropic_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
	"tomo/plugins/builtin/internal/modeltest"
)

// binding answers with a thought whose signature covers all that came before it, and a call.
func binding(request string) (int, string) {
	var asked struct {
		Messages []struct{ Content []json.RawMessage }
	}
	_ = json.Unmarshal([]byte(strings.ReplaceAll(request, ","+mark, "")), &asked)
	prefix := sha256.New()
	signature := func() string { return fmt.Sprintf("%x", prefix.Sum(nil)) }
	for _, m := range asked.Messages {
		for _, block := range m.Content {
			if text := string(block); strings.Contains(text, `"signature"`) && !strings.Contains(text, signature()) {
				return http.StatusBadRequest, "Invalid `signature` in `thinking` block. The block is bound to a different conversation."
			}
			prefix.Write(block)
		}
	}
	return http.StatusOK, begin(0, `{"type":"thinking","signature":"`+signature()+`"}`) +
		begin(1, fmt.Sprintf(`{"type":"tool_use","id":"c%d","name":"a"}`, len(asked.Messages))) + stop("tool_use")
}

func TestBoundThoughtsLastThroughATurnWhoseContextChanges(t *testing.T) {
	server, p := modeltest.ServeFunc(t, binding), load(t)
	var history []pluginapi.Message
	step := func(context string) (thoughts int) {
		sent := slices.Clone(history)
		sent[len(sent)-1].Text += "\n\n<context>\n" + context + "\n</context>"
		reply := p.Ask(server.Request(sent...)).Message
		history = append(history, reply, modeltest.Result(reply.Calls[0].ID, "done"))
		return strings.Count(server.Last(), `"signature"`)
	}
	turn := func(name string) []int {
		history = append(history, modeltest.User("Go"))
		return []int{step(name + " 1"), step(name + " 2"), step(name + " 3")}
	}

	// The first thought is older than the one refusal, by which the quirk is learnt.
	if got := slices.Concat(turn("morning"), turn("evening")); !slices.Equal(got, []int{0, 0, 1, 0, 1, 2}) || len(server.Requests()) != 7 {
		t.Errorf("the requests held %v thoughts, and there were %d", got, len(server.Requests()))
	}
	expect.Lacks(t, server.Last(), "morning")

	history[0].Text = "A summary"
	if got := step("night"); got != 0 {
		t.Errorf("%d thoughts outlasted a change to what came before them", got)
	}
}
