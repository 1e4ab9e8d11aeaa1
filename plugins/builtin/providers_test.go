package builtin_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/anthropic"
	"tomo/plugins/builtin/internal/baseurl"
	"tomo/plugins/builtin/internal/expect"
	"tomo/plugins/builtin/internal/modeltest"
	"tomo/plugins/builtin/openai"
	"tomo/plugins/builtin/responses"
)

// A protocol is a provider, and its events in the forms that every one has.
type protocol struct {
	init             modeltest.Init
	path, keyHeader  string
	text, fault, end string // the first two are formats
	signed           string // a call, with "c2ln" to be sent back
}

func (p protocol) say(pieces ...string) (stream string) {
	for _, piece := range pieces {
		stream += modeltest.Event(fmt.Sprintf(p.text, piece))
	}
	return stream
}

func (p protocol) fail(message string) string { return modeltest.Event(fmt.Sprintf(p.fault, message)) }

func protocols() map[string]protocol {
	e := modeltest.Event
	return map[string]protocol{
		"openai": {
			openai.Init, "/v1/chat/completions", "Authorization",
			`{"choices":[{"delta":{"content":%q}}]}`, `{"error":{"message":%q}}`, e("[DONE]"),
			e(`{"choices":[{"delta":{"tool_calls":[{"id":"x","function":{"name":"a"},"extra_content":{"google":{"thought_signature":"c2ln"}}}]}}]}`),
		},
		"responses": {
			responses.Init, "/v1/responses", "Authorization",
			`{"type":"response.output_text.delta","delta":%q}`,
			`{"type":"response.failed","response":{"instructions":"Mind the context window.","error":{"message":%q}}}`, e(`{"type":"response.completed","response":{}}`),
			e(`{"type":"response.output_item.done","item":{"type":"reasoning","id":"rs","encrypted_content":"c2ln"}}`) +
				e(`{"type":"response.output_item.done","item":{"type":"function_call","call_id":"x","name":"a"}}`),
		},
		"anthropic": {
			anthropic.Init, "/v1/messages", "X-Api-Key",
			`{"type":"content_block_delta","delta":{"type":"text_delta","text":%q}}`, `{"type":"error","error":{"message":%q}}`, e(`{"type":"message_stop"}`),
			e(`{"type":"content_block_start","content_block":{"type":"thinking","signature":"c2ln"}}`) +
				e(`{"type":"content_block_start","content_block":{"type":"tool_use","id":"x","name":"a"}}`),
		},
	}
}

func forEach(t *testing.T, test func(*testing.T, protocol, *modeltest.Plugin)) {
	for name, p := range protocols() {
		t.Run(name, func(t *testing.T) { test(t, p, modeltest.Load(t, p.init)) })
	}
}

// refusing starts a server that objects to any request that holds one of the words.
func refusing(t *testing.T, p protocol, status int, objection string, words ...string) *modeltest.Server {
	return modeltest.ServeFunc(t, func(request string) (int, string) {
		if slices.ContainsFunc(words, func(w string) bool { return strings.Contains(request, w) }) {
			return status, objection
		}
		return http.StatusOK, p.say("Hi") + p.end
	})
}

func TestThoughtsInTagsAreNeverTheAnswer(t *testing.T) {
	forEach(t, func(t *testing.T, p protocol, plugin *modeltest.Plugin) {
		server := modeltest.Serve(t, p.say("<thi", "nk>hm</", "think>\nHi")+p.end, p.say("hm", "</think>Hi")+p.end)
		want := pluginapi.Delta{Text: "Hi", Reasoning: "hm"}
		if o := plugin.Ask(server.Request()); o.Streamed != want || o.Message.Text != "Hi" {
			t.Errorf("split tags: %+v", o)
		}
		if o := plugin.Ask(server.Request()); o.Message.Text != "Hi" {
			t.Errorf("no opening tag: %+v", o)
		}
		if o := plugin.Restart().Ask(server.Request()); o.Streamed != want {
			t.Errorf("no opening tag, after a restart: %+v", o)
		}
	})
}

func TestFaultInAReplyIsAnErrorAndNothingIsRepeated(t *testing.T) {
	forEach(t, func(t *testing.T, p protocol, plugin *modeltest.Plugin) {
		for ending, want := range map[string]string{
			"":                   "cut the reply off",
			p.fail("Overloaded"): "reported an error. Try again, or choose another model. It said: “Overloaded”",
			modeltest.Event(`{"type":"error","message":"No credit"}`): "No credit",
			strings.Repeat(p.say(strings.Repeat("x", 1<<20)), 5):      "too long for Tomo",
		} {
			server := modeltest.Serve(t, p.say("Hi")+ending)
			o, err := plugin.Try(server.Request())
			if modeltest.WantError(t, err, want); !strings.HasPrefix(o.Streamed.Text, "Hi") || len(server.Requests()) != 1 {
				t.Errorf("%s: %d requests", want, len(server.Requests()))
			}
		}
		_, err := plugin.Try(modeltest.Serve(t, `{"status":"ok"}`).Request())
		modeltest.WantError(t, err, "cannot read")
	})
}

func TestOverloadBeforeTheReplyBeginsIsRetried(t *testing.T) {
	forEach(t, func(t *testing.T, p protocol, plugin *modeltest.Plugin) {
		if o := plugin.Ask(modeltest.Serve(t, p.fail("Overloaded"), p.say("Hi")+p.end).Request()); o.Streamed.Text != "Hi" {
			t.Errorf("got %+v", o)
		}
	})
}

func TestOverflowIsMarkedWhereverItIsReported(t *testing.T) {
	forEach(t, func(t *testing.T, p protocol, plugin *modeltest.Plugin) {
		for _, server := range []*modeltest.Server{
			modeltest.Serve(t, p.fail("Your input exceeds the context window of this model.")),
			refusing(t, p, 400, `{"error":{"message":"prompt is too long: 200001 tokens"}}`, "{"),
		} {
			if _, err := plugin.Try(server.Request()); !errors.Is(err, pluginapi.ErrOverflow) {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestLackIsMetToldOnceRememberedAndForgotten(t *testing.T) {
	shown := modeltest.Result("x", "one")
	shown.Pictures = modeltest.Pictures()
	for lack, c := range map[string]struct {
		status    int
		objection string
		words     []string
	}{
		"tools":                 {400, "m does not support tools", []string{`"tools"`, `"x"`}},
		"pictures":              {404, "No endpoints found that support image input", []string{modeltest.PNG}},
		"reasoning effort high": {400, "reasoning_effort is not supported", []string{"high"}},
	} {
		t.Run(lack, func(t *testing.T) {
			forEach(t, func(t *testing.T, p protocol, plugin *modeltest.Plugin) {
				plugin.Settings = pluginapi.Values{"effort": "high"}
				server := refusing(t, p, c.status, c.objection, c.words...)
				told := "m at " + server.URL + " does not take " + lack
				step := func(name string, requests int, tells bool) {
					before := len(server.Requests())
					o := plugin.Ask(server.Request(modeltest.User("Hi"), modeltest.Calls("x"), shown))
					if n := len(server.Requests()) - before; n != requests || strings.Contains(o.Notice, told) != tells || o.Streamed.Text != "Hi" {
						t.Fatalf("%s: %d requests gave %+v", name, n, o)
					}
				}
				step("at first", 2, true)
				plugin.Restart()
				step("after a restart", 1, false)

				listed, _ := plugin.Command.Run("")
				view := plugin.Panel.Build().(pluginapi.Column)
				expect.Contains(t, listed, told)
				expect.Contains(t, view[0].(pluginapi.Label).Text, told)
				view[1].(pluginapi.Row)[0].(pluginapi.Button).OnClick()
				step("after the button", 2, true)
				if _, err := plugin.Command.Run("forget"); err != nil {
					t.Fatal(err)
				}
				step("after the command", 2, true)
			})
		})
	}
}

func TestNothingIsLearntFromARetryThatFailsToo(t *testing.T) {
	forEach(t, func(t *testing.T, p protocol, plugin *modeltest.Plugin) {
		server := refusing(t, p, 400, "m does not support tools", "{")
		_, err := plugin.Try(server.Request())
		modeltest.WantError(t, err, "does not support tools")
		if listed, _ := plugin.Command.Run(""); !strings.HasPrefix(listed, "No model") || len(server.Requests()) != 2 {
			t.Errorf("%d requests left %q", len(server.Requests()), listed)
		}
	})
}

func TestSignatureGoesBackOnlyToTheProviderServerAndModelThatSentIt(t *testing.T) {
	forEach(t, func(t *testing.T, p protocol, plugin *modeltest.Plugin) {
		home, away := modeltest.Serve(t, p.signed+p.end, modeltest.Event("[DONE]")), modeltest.Serve(t, p.end)
		history := []pluginapi.Message{modeltest.User("Hi"), plugin.Ask(home.Request()).Message, modeltest.Result("x", "one")}
		check := func(asker *modeltest.Plugin, server *modeltest.Server, model string, want bool) {
			req := server.Request(history...)
			req.Connection.Model = model
			if asker.Ask(req); strings.Contains(server.Last(), "c2ln") != want {
				t.Errorf("%s sent %s", asker.Provider.Name, server.Last())
			}
		}
		check(plugin, home, "other", false)
		check(plugin, away, "m", false)
		for name, other := range protocols() {
			check(modeltest.Load(t, other.init), home, "m", name == plugin.Provider.Name)
		}
	})
}

func TestSignatureThatIsNoLongerGoodIsLeftOutForThatRequest(t *testing.T) {
	forEach(t, func(t *testing.T, p protocol, plugin *modeltest.Plugin) {
		server := modeltest.Serve(t, p.signed+p.end, p.fail("Invalid signature"), p.end)
		req := server.Request(modeltest.User("Hi"), plugin.Ask(server.Request()).Message, modeltest.Result("x", "one"))
		if plugin.Ask(req); strings.Contains(server.Last(), "c2ln") {
			t.Errorf("sent %s", server.Last())
		}
		plugin.Ask(req)
		expect.Contains(t, server.Last(), "c2ln")
	})
}

func TestRequestsGoThroughTheProxyWithTheKeyUnlessTheyAreForLoopback(t *testing.T) {
	forEach(t, func(t *testing.T, p protocol, plugin *modeltest.Plugin) {
		proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.WriteString(w, p.say(r.RequestURI, " ", strings.TrimPrefix(r.Header.Get(p.keyHeader), "Bearer "))+p.end)
		}))
		defer proxy.Close()
		local := modeltest.Serve(t, p.say("direct")+p.end)
		for address, want := range map[string]string{"http://model.invalid": "http://model.invalid" + p.path + " key", local.URL: "direct"} {
			req := pluginapi.ModelRequest{Connection: pluginapi.Connection{BaseURL: address, APIKey: "key", Proxy: proxy.URL}}
			if got := plugin.Ask(req).Message.Text; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	})
}

func TestModelsAreSortedAndListedOnce(t *testing.T) {
	forEach(t, func(t *testing.T, _ protocol, plugin *modeltest.Plugin) {
		server := modeltest.Serve(t, `{"data":[{"id":"b"},{"id":"a"},{},{"id":"b"}]}`)
		if got, err := plugin.Provider.Models(t.Context(), server.Request().Connection); err != nil || !slices.Equal(got, []string{"a", "b"}) {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestVectorsComeInTheOrderOfTheTextsOrNotAtAll(t *testing.T) {
	for _, init := range []modeltest.Init{openai.Init, responses.Init} {
		item := func(i int) string { return fmt.Sprintf(`{"index":%d,"embedding":[%[1]d]}`, i) }
		var batch []string
		for i := 63; i >= 0; i-- {
			batch = append(batch, item(i))
		}
		server := modeltest.Serve(t, `{"data":[`+strings.Join(batch, ",")+`]}`, `{"data":[`+item(0)+`]}`)
		embed, conn := modeltest.Load(t, init).Provider.Embed, server.Request().Connection
		if got, err := embed(t.Context(), conn, make([]string, 65)); err != nil || len(got) != 65 || got[63][0] != 63 || got[64][0] != 0 {
			t.Errorf("got %v, %v", got, err)
		}
		_, err := embed(t.Context(), conn, make([]string, 2))
		modeltest.WantError(t, err, "cannot read")
	}
}

func TestEachPresetHasOneProviderAndAnAddressThatIsUsedAsItIs(t *testing.T) {
	seen := map[string]bool{}
	forEach(t, func(t *testing.T, _ protocol, plugin *modeltest.Plugin) {
		for _, preset := range plugin.Provider.Presets {
			u, ok := baseurl.Parse(preset.BaseURL)
			if !ok || u.String() != preset.BaseURL || seen[preset.Name] || baseurl.IsLoopback(u) != (preset.KeyVariable == "") {
				t.Errorf("%+v is read as %v", preset, u)
			}
			seen[preset.Name] = true
		}
	})
}

func TestEmbeddingsSuitAServerWithSmallBatchesAndNoIndexes(t *testing.T) {
	for status, objection := range map[int]string{
		http.StatusBadRequest:            "Value error, batch size is invalid, it should not be larger than 10.: input.contents",
		http.StatusRequestEntityTooLarge: "too many inputs",
	} {
		server := modeltest.ServeFunc(t, func(request string) (int, string) {
			var asked struct{ Input []string }
			if err := json.Unmarshal([]byte(request), &asked); err != nil || len(asked.Input) > 10 {
				return status, objection
			}
			return http.StatusOK, `{"data":[{"embedding":[` + strings.Join(asked.Input, `]},{"embedding":[`) + `]}]}`
		})
		var texts []string
		var want [][]float32
		for i := range 70 {
			texts, want = append(texts, strconv.Itoa(i)), append(want, []float32{float32(i)})
		}
		got, err := modeltest.Load(t, openai.Init).Provider.Embed(t.Context(), server.Request().Connection, texts)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("after HTTP %d: %v, %v", status, got, err)
		}
	}
}
