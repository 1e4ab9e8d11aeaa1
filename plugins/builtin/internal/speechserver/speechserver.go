// Package speechserver reaches the servers of voices and recognizers, by a plugin's
// settings. Of Tomo it imports only pluginapi, baseurl and modelhttp.
package speechserver

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/baseurl"
	"tomo/plugins/builtin/internal/modelhttp"
)

// The settings that go with a key. The manifest declares the first two.
const (
	addressSetting = "address"
	keySetting     = "key"
	originSetting  = "saved_for" // where the address led when the key was entered
)

const openAI = "https://api.openai.com:443"

// A Client is a plugin's way to its server.
type Client struct {
	ctx  pluginapi.PluginContext
	http *modelhttp.Client
	role string
}

// New returns a Client whose errors speak of "the role server". It does no I/O.
func New(ctx pluginapi.PluginContext, role string) *Client {
	c := &Client{ctx, modelhttp.NewClient(modelhttp.Bearer), role}
	ctx.OnShutdown(c.http.Close)
	ctx.Events().On(pluginapi.EventConfigChanged, func(e pluginapi.Event) {
		if e.Payload["key"] == keySetting {
			c.bindKey()
		}
	})
	return c
}

func (c *Client) bindKey() {
	origin, _ := c.origin(c.ctx.Config().Text(addressSetting)) // with no address, the key is for none
	if err := c.ctx.SaveConfig(pluginapi.Values{originSetting: origin}); err != nil {
		c.ctx.Log("the key cannot be tied to its server", "error", err)
	}
}

func (c *Client) origin(address string) (string, error) {
	u, ok := baseurl.Parse(address)
	if !ok {
		// The text is not repeated, since it may be a key in the wrong box.
		return "", fmt.Errorf("the %s server's address is not a web address; see the settings of %s", c.role, c.ctx.Manifest().Name)
	}
	return baseurl.Origin(u), nil
}

// Keyless returns the server at an address. Each of the suffixes in turn is cut off that.
func (c *Client) Keyless(address, proxy string, suffixes ...string) (*modelhttp.Server, error) {
	if _, err := c.origin(address); err != nil {
		return nil, err
	}
	return c.server(pluginapi.Connection{BaseURL: address, Proxy: proxy}, suffixes)
}

// Keyed returns the server in the settings, with the key if that was entered for it.
func (c *Client) Keyed(proxy string, suffixes ...string) (*modelhttp.Server, error) {
	config := c.ctx.Config()
	conn := pluginapi.Connection{BaseURL: config.Text(addressSetting), Proxy: proxy}
	origin, err := c.origin(conn.BaseURL)
	if err == nil && origin == config.Text(originSetting) {
		conn.APIKey, err = c.ctx.Secret(keySetting)
	}
	if err != nil {
		return nil, err
	}
	// That is the default address, and only a key shows that the user means to use it.
	if conn.APIKey == "" && origin == openAI {
		return nil, fmt.Errorf("OpenAI's %s server needs an API key; enter one in the settings of %s", c.role, c.ctx.Manifest().Name)
	}
	return c.server(conn, suffixes)
}

func (c *Client) server(conn pluginapi.Connection, suffixes []string) (*modelhttp.Server, error) {
	s, err := c.http.Server(conn)
	if err != nil {
		return nil, err
	}
	return s.As(c.role, suffixes...), nil
}

// Speech posts a request as JSON, and returns the WAV file that comes back.
func Speech(ctx context.Context, s *modelhttp.Server, endpoint string, request any) ([]byte, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	reply, err := s.Exchange(ctx, http.MethodPost, endpoint, "application/json", body)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(reply, []byte("RIFF")):
		return reply, nil
	case !json.Valid(reply): // it may be sound of another kind, which is nothing to quote
		reply = nil
	}
	return nil, s.Unexpected("WAV file", reply)
}
