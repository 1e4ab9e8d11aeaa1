package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/excerpt"
	"tomo/plugins/builtin/internal/netguard"
	"tomo/plugins/builtin/internal/untrusted"
)

const (
	maxQuery   = 400 // characters; Brave's limit, and the lowest
	maxResults = 8
)

// A backend is one search service's protocol.
type backend interface {
	request(ctx context.Context, query string) (*http.Request, error)
	results(response) ([]result, error)
}

// A result is a page that a search found. Its JSON is SearXNG's and Tavily's.
type result struct {
	Title   string `json:"title"`
	URL     string `json:"url"`
	Snippet string `json:"content"`
}

type searchArgs struct {
	Query string `json:"query"`
}

// A search is ready to be sent.
type search struct {
	backend
	query    string
	key      string // empty if the backend takes none
	unchosen bool   // the backend is the default, and not yet the user's choice
}

func (p *plugin) prepare(args searchArgs) (s search, err error) {
	s.query = strings.Join(strings.Fields(args.Query), " ")
	if n := utf8.RuneCountInString(s.query); n == 0 || n > maxQuery {
		return s, fmt.Errorf("a query has 1 to %d characters, and this one has %d", maxQuery, n)
	}
	config := p.host.Config()
	switch config.Text("backend") {
	case "searxng":
		s.backend, err = newSearXNG(config.Text("searxng_url"))
	case "brave":
		s.key, err = p.key("Brave", "brave_key")
		s.backend = brave{s.key}
	case "tavily":
		s.key, err = p.key("Tavily", "tavily_key")
		s.backend = tavily{s.key}
	case "duckduckgo":
		s.backend = duckDuckGo{}
	default:
		s.backend, s.unchosen = duckDuckGo{}, true
	}
	return s, err
}

func (p *plugin) key(service, secret string) (string, error) {
	key, err := p.host.Secret(secret)
	switch {
	case err != nil:
		return "", fmt.Errorf("the key for %s cannot be read: %w", service, err)
	case key == "":
		return "", fmt.Errorf("%s needs a key, which the user can enter in Settings > Plugins > Web", service)
	case strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }):
		return "", fmt.Errorf("the key for %s holds a space or an unusual character; the user should copy it again", service)
	}
	return key, nil
}

func (p *plugin) reviewSearch(_ context.Context, args searchArgs) (pluginapi.Review, error) {
	if s, err := p.prepare(args); err != nil || !s.unchosen {
		return pluginapi.Review{}, err
	}
	return pluginapi.Review{
		Risk: pluginapi.RiskMedium,
		Once: true,
		Preview: "This search, and later ones without asking, will be sent to " + duckDuckGoHost + ".\n" +
			"To use SearXNG, Brave or Tavily instead, decline and pick it in " + settingsPlace + ".",
	}, nil
}

func (p *plugin) search(ctx context.Context, args searchArgs) (string, error) {
	s, err := p.prepare(args)
	if err != nil {
		return "", err
	}
	if s.unchosen {
		if err := p.host.SaveConfig(pluginapi.Values{"backend": "duckduckgo"}); err != nil {
			p.host.Log("the choice of DuckDuckGo cannot be saved, so the next search asks again", "error", err)
		}
	}
	req, err := s.request(ctx, s.query)
	if err != nil {
		return "", err
	}
	results, err := p.send(s, req)
	if err != nil {
		return "", fmt.Errorf("the search at %s failed: %w", req.URL.Host, err)
	}
	return p.list(s.query, results), nil
}

// send may reach a private address, because the user chose it. It follows no redirect,
// because they chose nobody else to see the query or the key.
func (p *plugin) send(s search, req *http.Request) ([]result, error) {
	r, err := guard{p.network, netguard.Allowance{All: true}}.download(req, followNoRedirect)
	if err = cmp.Or(err, r.cut); err != nil {
		return nil, err
	}
	if to, err := url.Parse(r.header.Get("Location")); err == nil && r.status/100 == 3 {
		to.RawQuery = ""
		return nil, quoting("it redirects, and a query goes to no other address", to.String())
	}
	if s.key != "" {
		r.body = bytes.ReplaceAll(r.body, []byte(s.key), []byte("[key]"))
	}
	return s.results(r)
}

func (p *plugin) list(query string, results []result) string {
	var items []string
	var finds []*url.URL
	seen := map[string]bool{}
	for _, r := range results {
		u, err := netguard.ParseURL(r.URL)
		if err != nil || seen[netguard.AsSent(u)] || len(netguard.AsSent(u)) > netguard.MaxURL {
			continue
		}
		seen[netguard.AsSent(u)] = true
		// A backend that echoes a URL in the query does not vouch for it.
		if !mentions(query, u) {
			finds = append(finds, u)
		}
		item := fmt.Sprintf("%d. %s\n%s\n%s", len(items)+1, excerpt.Line(r.Title, 200), netguard.AsSent(u), excerpt.Line(r.Snippet, 600))
		if items = append(items, strings.TrimSpace(item)); len(items) == maxResults {
			break
		}
	}
	if items == nil {
		return "Nothing was found."
	}
	p.recordFinds(finds)
	return untrusted.Mark(strings.Join(items, "\n\n"))
}

// decode reads a backend's JSON, or says what it sent instead.
func (r response) decode(into any) error {
	switch {
	case r.status == http.StatusTooManyRequests:
		return refusal(r.statusLine() + "; the limit on searches is used up for now")
	case r.status != http.StatusOK:
		return quoting(r.statusLine(), outlineOf(r.text()).plain)
	case json.Unmarshal(r.body, into) != nil:
		return quoting("the answer is not a list of results", outlineOf(r.text()).plain)
	}
	return nil
}

const errKeyRefused = refusal("the key was refused; the user can enter another in Settings > Plugins > Web")
