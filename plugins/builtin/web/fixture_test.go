package web

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/netguard"
)

// publicIP is what names resolve to. Like every address in these tests it is only ever
// handed to the fixture's dialer, which connects to the fixture's own servers.
const publicIP = "93.184.216.34"

// A fixture is the plugin with a host in memory, and an internet that is one handler.
type fixture struct {
	*testing.T
	*plugin
	config  pluginapi.Values
	secrets map[string]string
	store   memoryStore
	said    map[int64][]pluginapi.Said
	names   map[string][]string

	mu              sync.Mutex
	looked, dialled []string
}

func newFixture(t *testing.T, internet http.HandlerFunc) *fixture {
	f := &fixture{T: t, config: pluginapi.Values{}, secrets: map[string]string{}, store: memoryStore{values: map[string][]byte{}}, said: map[int64][]pluginapi.Said{}, names: map[string][]string{}}
	plain, secure := httptest.NewServer(internet), httptest.NewUnstartedServer(internet)
	secure.EnableHTTP2, secure.Config.ErrorLog = true, log.New(io.Discard, "", 0)
	secure.StartTLS()
	t.Cleanup(plain.Close)
	t.Cleanup(secure.Close)
	roots := x509.NewCertPool()
	roots.AddCert(secure.Certificate())
	f.plugin = &plugin{host: f, network: network{Network: netguard.Network{
		Lookup: func(_ context.Context, _, name string) (ips []netip.Addr, _ error) {
			f.record(&f.looked, name)
			answers, known := f.names[name]
			if !known {
				answers = []string{publicIP}
			}
			for _, answer := range answers {
				ips = append(ips, netip.MustParseAddr(answer))
			}
			return ips, nil
		},
		Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			f.record(&f.dialled, address)
			server := plain
			if strings.HasSuffix(address, ":443") {
				server = secure
			}
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		},
		Proxy: func(*http.Request) (*url.URL, error) { return nil, nil },
		TLS:   &tls.Config{RootCAs: roots, ServerName: "example.com"},
	}, silence: 10 * time.Second, total: 20 * time.Second}}
	return f
}

func (f *fixture) record(list *[]string, item string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	*list = append(*list, item)
}

func (f *fixture) wantDialled(addresses ...string) {
	f.Helper()
	f.mu.Lock()
	defer f.mu.Unlock()
	if !slices.Equal(f.dialled, addresses) {
		f.Errorf("dialled %q, want %q", f.dialled, addresses)
	}
}

func (f *fixture) Config() pluginapi.Values           { return f.config }
func (f *fixture) Secret(name string) (string, error) { return f.secrets[name], nil }
func (f *fixture) Store() pluginapi.Store             { return f.store }
func (f *fixture) Log(message string, more ...any)    { f.T.Log(message, more) }

func (f *fixture) SaveConfig(values pluginapi.Values) error {
	maps.Copy(f.config, values)
	return nil
}

func (f *fixture) Messages(_ context.Context, task int64) ([]pluginapi.Said, error) {
	return f.said[task], nil
}

type memoryStore struct {
	pluginapi.Store
	values map[string][]byte
}

func (s memoryStore) Update(f func(pluginapi.Store) error) error { return f(s) }

func (s memoryStore) Set(key string, value any) (err error) {
	s.values[key], err = json.Marshal(value)
	return err
}

func (s memoryStore) Get(key string, into any) (bool, error) {
	if s.values[key] == nil {
		return false, nil
	}
	return true, json.Unmarshal(s.values[key], into)
}

func serving(contentType, body string) http.HandlerFunc {
	return answering(http.StatusOK, contentType, body)
}

func answering(status int, contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Content-Type"] = []string{contentType}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// outcome is a tool's result as the model reads it.
func outcome(text string, err error) string {
	if err != nil {
		return fmt.Sprint("FAILED: ", err)
	}
	return text
}

func (f *fixture) get(address string) string {
	return outcome(f.fetch(f.Context(), fetchArgs{URL: address}))
}

func (f *fixture) find(query string) string { return outcome(f.search(f.Context(), searchArgs{query})) }

// asks reports whether a fetch in the user's conversation, task 1, needs approval.
func (f *fixture) asks(args fetchArgs) bool {
	return f.asksIn(pluginapi.Task{ID: 1, Source: pluginapi.SourceUser}, args)
}

func (f *fixture) asksIn(task pluginapi.Task, args fetchArgs) bool {
	f.Helper()
	review, err := f.reviewFetch(pluginapi.WithTask(f.Context(), task), args)
	if err != nil {
		f.Fatal(err)
	}
	return review.Risk == pluginapi.RiskMedium
}
