package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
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

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/netguard"
	"tomo/plugins/builtin/internal/typed"
)

// publicIP is what names resolve to, unless they start with "inside" or "missing". Like every
// address in these tests it is only ever handed to the fixture's dialer, which connects
// to the fixture's own servers.
const publicIP = "93.184.216.34"

// A fixture is the plugin with a host in memory, and an internet of two servers with the same pages.
type fixture struct {
	*testing.T
	*plugin
	pages         *http.ServeMux
	plain, secure *httptest.Server
	dir           string
	task          int64
	pictures      [][]byte

	records                 sync.Mutex
	config                  pluginapi.Values
	looked, dialled, visits []string
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{T: t, pages: http.NewServeMux(), dir: t.TempDir(), config: pluginapi.Values{"headless": true, "idle_minutes": 10}}
	internet := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.record(&f.visits, r.Host+r.URL.RequestURI())
		f.pages.ServeHTTP(w, r)
	})
	f.plain, f.secure = httptest.NewServer(internet), httptest.NewUnstartedServer(internet)
	f.secure.Config.ErrorLog = quiet()
	f.secure.StartTLS()
	f.plugin = newPlugin(f, netguard.Network{
		Lookup: func(_ context.Context, _, name string) ([]netip.Addr, error) {
			switch f.record(&f.looked, name); {
			case strings.HasPrefix(name, "inside"):
				return []netip.Addr{netip.MustParseAddr("10.0.0.1")}, nil
			case strings.HasPrefix(name, "missing"):
				return nil, nil
			}
			return []netip.Addr{netip.MustParseAddr(publicIP)}, nil
		},
		Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			f.record(&f.dialled, address)
			server := f.plain
			if strings.HasSuffix(address, ":443") {
				server = f.secure
			}
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		},
		Proxy: func(*http.Request) (*url.URL, error) { return nil, nil },
	})
	t.Cleanup(f.plain.Close)
	t.Cleanup(f.secure.Close)
	t.Cleanup(f.shutdown)
	return f
}

func (f *fixture) DataDir() string                           { return f.dir }
func (f *fixture) Redraw()                                   {}
func (f *fixture) Translate(text string, args ...any) string { return fmt.Sprintf(text, args...) }
func (f *fixture) ShowBubble(text string)                    { f.Log(text) }

func (f *fixture) Config() pluginapi.Values {
	f.records.Lock()
	defer f.records.Unlock()
	return maps.Clone(f.config)
}

func (f *fixture) set(key string, value any) {
	f.records.Lock()
	defer f.records.Unlock()
	f.config[key] = value
}

func (f *fixture) record(list *[]string, item string) {
	f.records.Lock()
	defer f.records.Unlock()
	*list = append(*list, item)
}

// seen returns the different items of a record.
func (f *fixture) seen(list *[]string) string {
	f.records.Lock()
	defer f.records.Unlock()
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(*list))), " ")
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) serve(path, html string) {
	f.pages.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, "<!doctype html>"+html)
	})
}

func (f *fixture) ctx() context.Context {
	return pluginapi.WithAttach(pluginapi.WithTask(f.Context(), pluginapi.Task{ID: f.task}), func(picture []byte) error {
		f.pictures = append(f.pictures, picture)
		return nil
	})
}

// result is what the model reads.
func result(text string, err error) string {
	if err != nil {
		return fmt.Sprint("FAILED: ", err)
	}
	return text
}

// approved reviews a call and runs it, as the host does.
func approved[Args any](f *fixture, review func(context.Context, Args) (pluginapi.Review, error), run func(context.Context, Args) (string, error), args Args) string {
	arguments, err := json.Marshal(args)
	f.must(err)
	if _, err := typed.Review(review)(f.ctx(), arguments); err != nil {
		return result("", err)
	}
	return result(run(f.ctx(), args))
}

func (f *fixture) visit(address string) string {
	return approved(f, f.reviewNavigate, f.navigate, navigateArgs{address})
}

func (f *fixture) look() string { return result(f.read(f.ctx(), readArgs{})) }
