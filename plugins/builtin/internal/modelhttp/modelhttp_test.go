package modelhttp

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tomo/pluginapi"
)

const key = "sk-test/0123456789"

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// post makes a request and decodes all of its reply.
func post(ctx context.Context, address string) error {
	client := NewClient(Bearer)
	defer client.Close()
	server, err := client.Server(pluginapi.Connection{BaseURL: address, APIKey: key + "\n"})
	if err != nil {
		return err
	}
	events, err := server.Post(ctx, "chat", []byte(`"hello"`))
	if err != nil {
		return err
	}
	for event, err := range events {
		if err == nil {
			err = server.Decode(event, &struct{}{})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q lacks %q", err, part)
		}
	}
	if text := err.Error(); strings.Contains(text, key[:7]) || strings.ContainsAny(text, "<\n\x1b") || len(text) > 600 {
		t.Errorf("%q is not fit to show", text)
	}
}

func TestFailureIsExplainedAtOnceWithoutTheKey(t *testing.T) {
	for name, c := range map[string]struct {
		status     int
		body, want string
	}{
		"echoed key":        {401, `{"error":{"message":"Bad key sk-test\/0123456789."}}`, "Check the key in the settings. It said: “Bad key ***.”"},
		"key at the cut":    {403, strings.Repeat("x", maxQuote-8) + key + strings.Repeat("y", 9000), "***yyyyy…"},
		"context code":      {400, `{"error":{"message":"No.","code":"context_length_exceeded"}}`, "too long for the model (HTTP 400). Send less at a time"},
		"context words":     {400, `{"error":{"message":"the request exceeds the available context size"}}`, "a larger context"},
		"array":             {400, `[{"error":{"code":400,"message":"No signature"}}]`, "No signature"},
		"string":            {404, `{"error":"model not found"}`, "model not found"},
		"nested":            {422, `{"message":{"detail":[{"msg":"Extra inputs"}]}}`, "Extra inputs"},
		"control codes":     {402, "pay\x1b\nup", "“pay up”"},
		"error page":        {404, "<html>Gone</html>", "does not know that model or address"},
		"web page":          {200, "\n<!doctype html><p>Sign in", "web page"},
		"error as success":  {200, `{"error":{"message":"No credit for ` + key + `"}}`, "No credit for ***"},
		"array as success":  {200, `[{"error":{"message":"No credit"}}]`, "No credit"},
		"error in a stream": {200, "data: {\"error\":null}\n\ndata: {\"error\":{\"message\":\"Out of memory\"}}\n\n", "Out of memory"},
		"error event":       {200, "event: error\ndata: {\"message\":\"Overloaded\"}\n\n", "Overloaded"},
		"broken event":      {200, "data: {\"cho\n\n", "cannot read"},
		"empty body":        {200, "", "cut the reply off"},
		"huge event":        {200, "data: " + strings.Repeat("x", maxEvent), "too long"},
		"huge JSON":         {200, "{" + strings.Repeat(" ", maxEvent), "too long"},
		"endless comments":  {200, strings.Repeat(":"+strings.Repeat("x", 1<<14)+"\n\n", maxBody>>14), "too long"},
	} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int32
			address := serve(t, func(w http.ResponseWriter, r *http.Request) {
				requests.Add(1)
				answer(c.status, c.body)(w, r)
			})
			wantError(t, post(t.Context(), address), strings.TrimPrefix(address, "http://"), c.want)
			if n := requests.Load(); n != 1 {
				t.Errorf("%d requests, want 1", n)
			}
		})
	}
}

func TestConnectionFaultsSayWhatToTry(t *testing.T) {
	plain := serve(t, answer(200, "{}"))
	wantError(t, post(t.Context(), strings.Replace(plain, "http", "https", 1)), "with http://")

	hangsUp := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	wantError(t, post(t.Context(), hangsUp+"?key="+key), "did not answer")

	untrusted := httptest.NewTLSServer(answer(200, "{}"))
	wantError(t, post(t.Context(), untrusted.URL), "certificate")
	untrusted.Close()
	wantError(t, post(t.Context(), untrusted.URL), "is not running")
}

func TestUnusableSettingsAreNamed(t *testing.T) {
	for want, conn := range map[string]pluginapi.Connection{
		"No model server":    {BaseURL: " "},
		"not a web address":  {BaseURL: "key:" + key},
		"proxy's address":    {BaseURL: "localhost", Proxy: "ftp://" + key},
		"Copy the key again": {BaseURL: "localhost", APIKey: key + "…"},
	} {
		_, err := NewClient(Bearer).Server(conn)
		wantError(t, err, want)
	}
}

func TestBusyServerGetsTheSameRequestAgain(t *testing.T) {
	var requests atomic.Int32
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); string(body) != `"hello"` {
			t.Errorf("body %q", body)
		}
		answer([]int{429, 503, 200}[requests.Add(1)-1], "{}")(w, r)
	})
	if err := post(t.Context(), address); err != nil || requests.Load() != 3 {
		t.Errorf("%v after %d requests", err, requests.Load())
	}
}

func TestRequestIsSentAgainOnlyIfItsKeptConnectionDiesAtOnce(t *testing.T) {
	for working, wanted := range map[time.Duration]int32{0: 3, 1100 * time.Millisecond: 2} {
		var requests atomic.Int32
		client := NewClient(Bearer)
		defer client.Close()
		server, _ := client.Server(pluginapi.Connection{BaseURL: serve(t, func(http.ResponseWriter, *http.Request) {
			if requests.Add(1) == 2 {
				time.Sleep(working)
				panic(http.ErrAbortHandler)
			}
		})})
		var err error
		for range 2 {
			_, err = server.Exchange(t.Context(), http.MethodPost, "chat", "", []byte("1"))
		}
		if requests.Load() != wanted || (err == nil) != (working == 0) {
			t.Errorf("after %v of work: %d requests, and %v", working, requests.Load(), err)
		}
	}
}

func TestRetriesAreFewAndHonourRetryAfterWithinTheCap(t *testing.T) {
	const ms = time.Millisecond
	tomorrow := time.Now().Add(24 * time.Hour).UTC().Format(http.TimeFormat)
	for header, want := range map[string][]time.Duration{
		"":       {250 * ms, 500 * ms, 1000 * ms},
		"-1":     {250 * ms, 500 * ms, 1000 * ms},
		"4":      {4000 * ms, 4000 * ms},
		"4.5":    {4500 * ms, 4500 * ms},
		"11":     nil,
		tomorrow: nil,
	} {
		resp := &http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {header}}}
		var tries Retries
		var got []time.Duration
		for wait, again := tries.after(resp); again; wait, again = tries.after(resp) {
			got = append(got, wait)
		}
		if !slices.Equal(got, want) {
			t.Errorf("Retry-After %q: waits %v, want %v", header, got, want)
		}
	}
}

func busyFor(seconds string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", seconds)
		w.WriteHeader(http.StatusTooManyRequests)
	}
}

func TestLongWaitIsLeftToTheUser(t *testing.T) {
	wantError(t, post(t.Context(), serve(t, busyFor("45"))), "Try again in 45s.")
}

func TestContextEndsTheWaitToRetry(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	start := time.Now()
	if err := post(ctx, serve(t, busyFor("9"))); !errors.Is(err, context.DeadlineExceeded) || time.Since(start) > 5*time.Second {
		t.Errorf("%v after %v", err, time.Since(start))
	}
}

func TestNothingFollowsARedirectToAnotherOrigin(t *testing.T) {
	other := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the other origin got a request") })
	address := serve(t, http.RedirectHandler(other+"/v2?key="+key, http.StatusTemporaryRedirect).ServeHTTP)
	wantError(t, post(t.Context(), address), other+"/v2")
}

func TestKeyFollowsARedirectWithinTheOrigin(t *testing.T) {
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/moved" {
			http.Redirect(w, r, "/moved", http.StatusPermanentRedirect)
		} else if r.Header.Get("Authorization") == "Bearer "+key {
			answer(200, "{}")(w, r)
		}
	})
	if err := post(t.Context(), address); err != nil {
		t.Error(err)
	}
}

func TestLoopbackBypassesTheProxy(t *testing.T) {
	ctx := context.WithValue(t.Context(), proxyKey{}, &url.URL{Host: "proxy.example"})
	for host, direct := range map[string]bool{
		"localhost:11434": true, "LocalHost.": true, "llm.localhost": true, "127.0.0.2": true, "[::1]:80": true, "0.0.0.0:80": true,
		"api.example.com": false, "localhost.example.com": false,
	} {
		if proxy, err := chooseProxy((&http.Request{URL: &url.URL{Host: host}}).WithContext(ctx)); err != nil || (proxy == nil) != direct {
			t.Errorf("%s: proxy %v, error %v", host, proxy, err)
		}
	}
}
