package openai_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"tomo/pluginapi"
)

func TestTextAndReasoningStreamApart(t *testing.T) {
	const whole = `{"choices":[{"message":{"content":"Hi","reasoning_content":"hm"}}]}`
	for name, body := range map[string]string{
		"reasoning_content": delta(`{"reasoning_content":"hm","content":null}`) + say("H") + say("i") + done,
		"reasoning":         delta(`{"reasoning":"hm"}`) + say("Hi") + finish("stop"),
		"both fields":       delta(`{"reasoning":"hm","reasoning_content":"hm"}`) + say("Hi") + done,
		"split tags":        say("<thi") + say("nk>hm</") + say(`think>\nHi`) + done,
		"parts":             delta(`{"reasoning":"hm","content":[{"type":"text","text":"Hi"}]}`) + done,
		"refusal":           delta(`{"reasoning":"hm","refusal":"Hi"}`) + done,
		"plain JSON":        "\n\n" + whole,
		"one whole event":   event(whole) + done,
		"closing summary":   delta(`{"reasoning":"hm"}`) + say("Hi") + event(whole) + done,
	} {
		t.Run(name, func(t *testing.T) {
			o := ask(t, load(t), serve(t, body).request())
			m := o.Message
			if m.Role != pluginapi.RoleAssistant || m.Text != "Hi" || m.Reasoning != "hm" || o.Truncated ||
				o.streamed != (pluginapi.Delta{Text: "Hi", Reasoning: "hm"}) {
				t.Errorf("got %+v", o)
			}
		})
	}
}

func TestChunksWithoutTextShowThatTheServerIsAtWork(t *testing.T) {
	body := ": hello\n\n" + event(`{"choices":[]}`) + event(`{"choices":[{}]}`) + delta("null") + "event: ping\ndata: now\n\n" + say("Hi") + done
	if o := ask(t, load(t), serve(t, body).request()); o.Message.Text != "Hi" || o.deltas != 5 {
		t.Errorf("got %+v", o)
	}
}

func TestUsageAfterTheFinishReasonIsCounted(t *testing.T) {
	for _, cached := range []string{`"prompt_tokens_details":{"cached_tokens":7}`, `"prompt_cache_hit_tokens":7`} {
		body := finish("stop") + event(`{"usage":{"prompt_tokens":9,"completion_tokens":2,`+cached+`}}`) + done
		if got := ask(t, load(t), serve(t, body).request()).Usage; got != (pluginapi.Usage{Input: 9, Cached: 7, Output: 2}) {
			t.Errorf("%s: got %+v", cached, got)
		}
	}
}

func TestRunningOutOfRoomTruncatesAndSpeaksNoThought(t *testing.T) {
	o := ask(t, load(t), serve(t, say("<think>hm")+finish("length")+done).request())
	if !o.Truncated || o.streamed.Text != "" || o.Message.Reasoning != "hm" {
		t.Errorf("got %+v", o)
	}
}

func TestModelThatOmitsTheOpeningTagIsRemembered(t *testing.T) {
	thinks := say("hm") + say("</think>Hi") + done
	plain := say("H") + say("i") + done
	p, server := load(t), serve(t, thinks, thinks, plain)
	for i, want := range []pluginapi.Delta{
		{Text: "hmHi", Reasoning: "hm"}, // too late to take back
		{Text: "Hi", Reasoning: "hm"},
		{Text: "Hi", Reasoning: "Hi"}, // no closing tag came
		{Text: "Hi"},
	} {
		if o := ask(t, p, server.request()); o.streamed != want || o.Message.Text != "Hi" {
			t.Errorf("reply %d: got %+v", i, o)
		}
	}
}

func TestUnfinishedReplyIsAnErrorAfterItsText(t *testing.T) {
	for name, c := range map[string]struct{ ending, want string }{
		"no ending":      {"", "cut the reply off"},
		"half an event":  {`data: {"choi`, "cut the reply off"},
		"error reason":   {finish("error") + done, "cut the reply off"},
		"error event":    {event(`{"error":{"message":"Out of memory"}}`) + done, "Out of memory"},
		"filter":         {finish("content_filter") + done, "content filter"},
		"too much text":  {strings.Repeat(delta(`{"reasoning":"`+strings.Repeat("x", 1<<20)+`"}`), 5) + done, "too long"},
		"too many calls": {strings.Repeat(delta(`{"tool_calls":[{"function":{"name":"a","arguments":"{}"}}]}`), 129) + done, "too long"},
	} {
		t.Run(name, func(t *testing.T) {
			server := serve(t, say("Hi")+c.ending)
			o, err := try(t, load(t), server.request())
			wantError(t, err, c.want)
			if o.streamed.Text != "Hi" || len(server.requests()) != 1 {
				t.Errorf("streamed %q in %d requests", o.streamed.Text, len(server.requests()))
			}
		})
	}
}

func TestJSONOfAnotherProtocolIsAnError(t *testing.T) {
	_, err := try(t, load(t), serve(t, `{"status":"ok"}`).request())
	wantError(t, err, "cannot read")
}

// serveThen flushes body and then leaves the response to then.
func serveThen(t *testing.T, body string, then func(*http.Request)) pluginapi.ModelRequest {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		_, _ = io.WriteString(w, body)
		w.(http.Flusher).Flush()
		then(r)
	}))
	t.Cleanup(server.Close)
	return pluginapi.ModelRequest{Connection: pluginapi.Connection{BaseURL: server.URL}}
}

func TestDroppedConnectionMattersOnlyBeforeTheFinishReason(t *testing.T) {
	drop := func(*http.Request) { panic(http.ErrAbortHandler) }
	_, err := try(t, load(t), serveThen(t, say("Hi"), drop))
	wantError(t, err, "cut the reply off")
	if o := ask(t, load(t), serveThen(t, say("Hi")+finish("stop"), drop)); o.Message.Text != "Hi" {
		t.Errorf("got %+v", o)
	}
}

func TestRequestOnAConnectionThatTheServerClosedIsSentAgain(t *testing.T) {
	requests := 0
	f := serveFunc(t, func(string) (int, string) {
		if requests++; requests == 2 {
			panic(http.ErrAbortHandler)
		}
		return http.StatusOK, say("Hi") + finish("stop")
	})
	p := load(t)
	ask(t, p, f.request())
	if o := ask(t, p, f.request()); o.Message.Text != "Hi" || len(f.requests()) != 3 {
		t.Errorf("got %+v after %d requests", o, len(f.requests()))
	}
}

func TestCancellingEndsAStalledReply(t *testing.T) {
	req := serveThen(t, say("Hi"), func(r *http.Request) { <-r.Context().Done() })
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := load(t).Stream(ctx, req, func(pluginapi.Delta) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestModelsAreSortedAndListedOnce(t *testing.T) {
	server := serve(t, `{"data":[{"id":"b"},{"id":"a"},{},{"id":"b"}]}`)
	if got, err := load(t).Models(t.Context(), server.request().Connection); err != nil || !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("got %q, %v", got, err)
	}
}
