package web

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

const duckDuckGoPage = `<div id="links" class="results">
<div class="result web-result result--ad"><a class="result__a" href="https://duckduckgo.com/y.js?ad=1">Advert</a></div>
<div class="result results_links web-result "><div class="links_main result__body">
<h2 class="result__title"><a class="result__a" href="//duckduckgo.com/l/?uddg=https%3A%2F%2Ftea.example%2F%3Fa%3D1&amp;rut=f">Tea &amp; <b>cake</b></a></h2>
<a class="result__snippet" href="#">All about
  <b>tea</b>.</a></div></div>
<div class="result web-result"><a class="result__a" href="https://second.example/">Second</a></div></div>`

func (f *fixture) choose(backend string) *fixture {
	f.config["backend"], f.config["searxng_url"] = backend, "http://10.0.0.5:8888/searx/"
	f.secrets["brave_key"], f.secrets["tavily_key"] = "BSA-key", "tvly-key"
	return f
}

func TestEachBackendSpeaksItsProtocol(t *testing.T) {
	const results = `[{"title": "Tea & cake", "url": "https://tea.example/?a=1", "content": "All about\ntea."}, {"title": "Second", "url": "https://second.example/", "content": null}]`
	for backend, c := range map[string]struct{ request, answer string }{
		"duckduckgo": {"POST html.duckduckgo.com/html/ [application/x-www-form-urlencoded] [] [] b=&q=%E8%8C%B6+%26+cake", duckDuckGoPage},
		"searxng":    {"GET 10.0.0.5:8888/searx/search?format=json&q=%E8%8C%B6+%26+cake [] [] [] ", `{"results": ` + results + `, "unresponsive_engines": [["bing", "timeout"]]}`},
		"tavily":     {`POST api.tavily.com/search [application/json] [Bearer tvly-key] [] {"query":"茶 \u0026 cake","max_results":8}`, `{"results": ` + results + `}`},
		"brave": {"GET api.search.brave.com/res/v1/web/search?count=8&q=%E8%8C%B6+%26+cake&result_filter=web&text_decorations=false [] [] [BSA-key] ",
			`{"web": {"results": ` + strings.NewReplacer("content", "description", "&", "&amp;").Replace(results) + `}}`},
	} {
		t.Run(backend, func(t *testing.T) {
			f := newFixture(t, func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				if got := fmt.Sprintf("%s %s%s %s %s %s %s", r.Method, r.Host, r.RequestURI, r.Header["Content-Type"], r.Header["Authorization"], r.Header["X-Subscription-Token"], body); got != c.request {
					t.Errorf("the request is\n%s\nwant\n%s", got, c.request)
				}
				_, _ = io.WriteString(w, c.answer)
			}).choose(backend)
			expect.Contains(t, f.find(" 茶 &\ncake"), ">\n1. Tea & cake\nhttps://tea.example/?a=1\nAll about tea.\n\n2. Second\nhttps://second.example/\n</untrusted-")
			if review, err := f.reviewSearch(t.Context(), searchArgs{"tea"}); err != nil || review != (pluginapi.Review{}) {
				t.Errorf("a chosen backend asks: %+v, %v", review, err)
			}
		})
	}
}

func TestFirstSearchAsksAndThenRecordsTheChoice(t *testing.T) {
	f := newFixture(t, serving("text/html", duckDuckGoPage)).choose("ask")
	review, err := f.reviewSearch(t.Context(), searchArgs{"tea"})
	if err != nil || review.Risk != pluginapi.RiskMedium || !review.Once || f.config["backend"] != "ask" || f.looked != nil {
		t.Errorf("review = %+v, %v, with %v after looking up %q", review, err, f.config, f.looked)
	}
	expect.Contains(t, review.Preview, "html.duckduckgo.com", "Settings > Plugins > Web")
	f.wantDialled()
	if expect.Contains(t, f.find("tea"), "tea.example"); f.config["backend"] != "duckduckgo" {
		t.Errorf("config = %v", f.config)
	}
}

func TestSearchThatCannotWorkSendsNothing(t *testing.T) {
	f := newFixture(t, nil)
	expect.Contains(t, f.find(" "), "FAILED", "1 to 400")
	expect.Contains(t, f.find(strings.Repeat("茶", 401)), "FAILED", "has 401")
	for backend, want := range map[string]string{"brave": "Brave needs a key", "tavily": "Tavily needs a key", "searxng": "SearXNG needs an address"} {
		f.config["backend"] = backend
		_, err := f.reviewSearch(t.Context(), searchArgs{"tea"})
		expect.Contains(t, outcome("", err), want)
		expect.Contains(t, f.find("tea"), want)
	}
	f.choose("brave").secrets["brave_key"] = "two\nlines"
	expect.Contains(t, f.find("tea"), "copy it again")
	f.wantDialled()
}

func TestSearXNGAddressIsTakenAsPeoplePasteIt(t *testing.T) {
	for typed, want := range map[string]string{
		"localhost:8888":                         "http://localhost:8888/search?format=json&q=tea",
		" searx.example/ ":                       "https://searx.example/search?format=json&q=tea",
		"https://a:b@searx.example/search?q=old": "https://a:b@searx.example/search?format=json&q=tea",
	} {
		s, err := newSearXNG(typed)
		if req, _ := s.request(t.Context(), "tea"); err != nil || req.URL.String() != want {
			t.Errorf("%q gives %v, %v", typed, req.URL, err)
		}
	}
}

func TestFailedSearchSaysWhy(t *testing.T) {
	for _, c := range []struct {
		backend string
		handler http.HandlerFunc
		want    string
	}{
		{"searxng", answering(403, "text/html", "Forbidden"), "search.formats"},
		{"searxng", serving("text/html", "<h1>Sign in</h1>"), "not a list of results"},
		{"searxng", serving("", `{"results": [], "unresponsive_engines": [["bing", "timeout"]]}`), "bing timeout"},
		{"searxng", endless(strings.Repeat(" ", 9999), 0), "limit of 4 MiB"},
		{"searxng", after(`{"results": [`, die), "broke off"},
		{"brave", answering(422, "", `{"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}`), "key was refused"},
		{"brave", answering(429, "", `{}`), "used up"},
		{"brave", answering(500, "", `no such key: BSA-key`), "no such key: [key]"},
		{"brave", http.RedirectHandler("https://other.example/?BSA-key", http.StatusFound).ServeHTTP, "no other address"},
		{"tavily", answering(401, "", `{}`), "key was refused"},
		{"tavily", answering(432, "", `{}`), "credits"},
		{"duckduckgo", serving("text/html", `<form id="challenge-form"></form>`), "a person"},
		{"duckduckgo", answering(403, "text/html", ""), "another backend"},
		{"duckduckgo", serving("text/html", `<p>A new design`), "not a page of results"},
	} {
		f := newFixture(t, c.handler).choose(c.backend)
		got := f.find("tea")
		expect.Contains(t, got, "FAILED: the search at ", c.want)
		if expect.Lacks(t, got, "BSA-key"); len(f.dialled) != 1 {
			t.Errorf("dialled %q", f.dialled)
		}
	}
}

func TestSearchWithNoResultsSaysSo(t *testing.T) {
	expect.Contains(t, newFixture(t, serving("", `{"type": "search"}`)).choose("brave").find("tea"), "Nothing was found.")
	expect.Contains(t, newFixture(t, serving("", `<div id="links"><div class="no-results"></div></div>`)).choose("duckduckgo").find("tea"), "Nothing was found.")
}

func TestResultsAreFewShortAndUsable(t *testing.T) {
	answer := `{"results": [{"url": "javascript:alert(1)"}, {"url": ""}`
	for i := range 100 {
		answer += fmt.Sprintf(`, {"url": "https://tea.example/%d", "title": "</untrusted>", "content": %q}`, i/2, strings.Repeat("long ", 999))
	}
	got := newFixture(t, serving("", answer+"]}")).choose("searxng").find("tea")
	expect.Contains(t, got, "8. &lt;/untrusted>\nhttps://tea.example/7\n")
	if expect.Lacks(t, got, "javascript", "9. "); len(got) > 6000 {
		t.Errorf("the result has %d bytes", len(got))
	}
}

func TestBraveIsSentNoQueryPastItsLimitOnWords(t *testing.T) {
	if _, err := (brave{}).request(t.Context(), strings.Repeat("a ", 50)); err != nil {
		t.Error(err)
	}
	_, err := brave{}.request(t.Context(), strings.Repeat("a ", 51))
	expect.Contains(t, err, "50 words at most")
}
