package web

import (
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func fromUser(text string) []pluginapi.Said {
	return []pluginapi.Said{{Role: pluginapi.RoleUser, Source: pluginapi.SourceUser, Text: text}}
}

func TestURLThatTheUserWroteIsReadWithoutAsking(t *testing.T) {
	f := newFixture(t, nil)
	for written, fetched := range map[string]string{
		"Read https://example.com/a?b=1.":             "https://example.com/a?b=1",
		"what is on Example.com?":                     "https://example.com/",
		"try localhost:8080/x":                        "http://localhost:8080/x",
		"(see https://example.com/Go_(game))":         "https://example.com/Go_(game)",
		"[example.org](https://example.com/a), then":  "https://example.com/a",
		"<https://example.com/a#part>":                "https://example.com/a#other",
		"看看https://example.com/a这个页面":                 "https://example.com/a",
		"读 https://example.com/围棋，谢谢":                 "https://example.com/%E5%9B%B4%E6%A3%8B",
		"https://example.com/a,https://example.com/b": "https://example.com/b",
		"**https://bücher.example/**":                 "https://xn--bcher-kva.example",
	} {
		if f.said[1] = fromUser(written); f.asks(fetchArgs{URL: fetched}) {
			t.Errorf("%s asks after %q", fetched, written)
		}
	}
}

func TestAnyChangeToTheUsersURLAsks(t *testing.T) {
	f := newFixture(t, nil)
	f.said[1] = fromUser("Mail ann.lee@mail.example about https://www.example.com/page?to=https://inner.example/")
	for _, fetched := range []string{
		"https://www.example.com/page?to=https://inner.example/secret", "https://www.example.com/page", "https://www.example.co",
		"https://example.com/page?to=https://inner.example/", "https://secret.www.example.com/page?to=https://inner.example/",
		"https://www.example.com/p%61ge?to=https://inner.example/", "http://www.example.com/page?to=https://inner.example/",
		"https://inner.example/", "https://mail.example",
	} {
		if !f.asks(fetchArgs{URL: fetched}) {
			t.Errorf("%s does not ask", fetched)
		}
	}
}

func TestAskingShowsTheURLAndSendsNothing(t *testing.T) {
	f := newFixture(t, nil)
	review, err := f.reviewFetch(pluginapi.WithTask(t.Context(), pluginapi.Task{ID: 1}), fetchArgs{URL: "https://secret.example/?k=1#x"})
	if err != nil || review.Risk != pluginapi.RiskMedium || review.Scope != "https://secret.example/?k=1" || f.looked != nil {
		t.Errorf("review = %+v, %v, after looking up %q", review, err, f.looked)
	}
	expect.Contains(t, review.Preview, review.Scope)
	f.wantDialled()
}

func TestOnlyTheUsersOwnWordsCount(t *testing.T) {
	const user, plugin = pluginapi.SourceUser, pluginapi.SourcePlugin
	f := newFixture(t, nil)
	f.said[1] = fromUser(site)
	f.said[2] = []pluginapi.Said{
		{Role: pluginapi.RoleAssistant, Text: site}, {Role: pluginapi.RoleTool, Text: site},
		{Role: pluginapi.RoleUser, Source: plugin, Text: site}, {Role: pluginapi.RoleUser, Source: pluginapi.SourceTask, Text: site},
	}
	f.said[3] = fromUser(site) // a delegated goal
	for name, c := range map[string]struct {
		task pluginapi.Task
		asks bool
	}{
		"the user's message":    {pluginapi.Task{ID: 1, Source: user}, false},
		"others' messages":      {pluginapi.Task{ID: 2, Source: user}, true},
		"the parent's message":  {pluginapi.Task{ID: 4, Parent: 1, Depth: 1, Source: user}, false},
		"a goal":                {pluginapi.Task{ID: 3, Parent: 2, Depth: 1, Source: user}, true},
		"a goal with no parent": {pluginapi.Task{ID: 3, Depth: 1, Source: user}, true},
		"the parent's goal":     {pluginapi.Task{ID: 4, Parent: 3, Depth: 2, Source: user}, true},
		"the user's own call":   {pluginapi.Task{Source: user}, false},
		"a plugin's call":       {pluginapi.Task{Source: plugin}, true},
	} {
		if got := f.asksIn(c.task, fetchArgs{URL: site}); got != c.asks {
			t.Errorf("%s: asks = %v", name, got)
		}
	}
}

func TestLinkOnAPageAsks(t *testing.T) {
	f := newFixture(t, serving("text/html", `<a href="https://next.example/">Next</a>`))
	if expect.Contains(t, f.get(site), "https://next.example/"); !f.asks(fetchArgs{URL: "https://next.example/"}) {
		t.Error("a page vouches for its links")
	}
}

func TestSearchResultIsReadWithoutAskingAfterARestartToo(t *testing.T) {
	f := newFixture(t, serving("application/json", `{"results": [
		{"url": "https://found.example/a#b", "content": "See https://snippet.example/"}, {"url": "https://echo.example/?secret"}]}`))
	f.config["backend"], f.config["searxng_url"] = "searxng", "localhost:8888"
	expect.Contains(t, f.find("about https://echo.example/?secret"), "found.example")
	f.plugin = &plugin{host: f}
	for address, asks := range map[string]bool{"https://found.example/a": false, "https://found.example/a?secret": true, "https://snippet.example/": true, "https://echo.example/?secret": true} {
		if f.asks(fetchArgs{URL: address}) != asks {
			t.Errorf("%s: asks = %v", address, !asks)
		}
	}
	expect.Lacks(t, string(f.store.values[foundKey]), "example")
}
