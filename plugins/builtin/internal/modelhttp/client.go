// Package modelhttp carries a provider's requests to a model server, and words
// what goes wrong for someone who is not a programmer. It knows no vendor's
// messages. Of Tomo it imports only pluginapi, baseurl and excerpt.
package modelhttp

import (
	"net/http"
	"strings"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/baseurl"
)

const maxRedirects = 5

// A Client keeps connections open between requests. It is safe for concurrent
// use. It sets no time limit on a reply: the host does, through the context.
type Client struct {
	http *http.Client
	auth Auth
}

// Auth puts the API key, which may be empty, where a protocol expects it.
type Auth func(header http.Header, key string)

// Bearer is the [Auth] of OpenAI's protocols.
func Bearer(header http.Header, key string) {
	if key != "" {
		header.Set("Authorization", "Bearer "+key)
	}
}

// NewClient returns a Client. It does no I/O.
func NewClient(auth Auth) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.Proxy = chooseProxy
	return &Client{auth: auth, http: &http.Client{Transport: transport, CheckRedirect: stayAtOrigin}}
}

// Close drops the idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Server checks the address and key in conn. It does no I/O.
func (c *Client) Server(conn pluginapi.Connection) (*Server, error) {
	if strings.TrimSpace(conn.BaseURL) == "" {
		return nil, failure("No model server is set. Enter its address in the settings, or set TOMO_BASE_URL.")
	}
	base, ok := baseurl.Parse(conn.BaseURL)
	if !ok {
		// The text is not repeated, since it may be a key in the wrong box.
		return nil, failure("The model server's address is not a web address. It should look like https://api.openai.com/v1 or localhost:11434.")
	}
	s := &Server{client: c, base: base, key: strings.TrimSpace(conn.APIKey)}
	if strings.ContainsFunc(s.key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, s.fail("cannot be sent this API key, which holds a line break or an unusual character", "Copy the key again.", "")
	}
	if conn.Proxy != "" {
		if s.proxy, ok = parseProxy(conn.Proxy); !ok {
			return nil, failure("The proxy's address in the settings should look like http://127.0.0.1:7890 or socks5://127.0.0.1:1080.")
		}
	}
	return s, nil
}

// The conversation is as private as the key, so neither follows a redirect to
// another origin.
func stayAtOrigin(req *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects || baseurl.Origin(req.URL) != baseurl.Origin(via[0].URL) {
		return http.ErrUseLastResponse
	}
	return nil
}
