package browser

import (
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
	"tomo/plugins/builtin/internal/netguard"
)

// program makes a shell script the browser.
func (f *fixture) program(script string) {
	if runtime.GOOS == "windows" {
		f.Skip("this case needs a shell")
	}
	path := filepath.Join(f.TempDir(), "my browser")
	f.must(os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700))
	f.set("path", path)
}

func TestOnlyAnAgentThatNamesThePluginGetsTheTools(t *testing.T) {
	f := newFixture(t)
	for plugins, want := range map[string]string{
		"": "", "fs web": "",
		"fs browser": "browser_navigate:medium browser_read:low browser_click:medium browser_type:medium browser_screenshot:low",
	} {
		pack, err := f.open(t.Context(), pluginapi.Session{Agent: pluginapi.Agent{Plugins: strings.Fields(plugins)}})
		f.must(err)
		var got []string
		for _, tool := range pack.Tools {
			got = append(got, fmt.Sprint(tool.Name, ":", tool.Risk))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gets %q", plugins, got)
		}
	}
}

func TestReviewShowsTheAddressAndStartsNothing(t *testing.T) {
	f := newFixture(t)
	f.program("")
	review, err := f.reviewNavigate(f.ctx(), navigateArgs{"Bücher.test:8443/a b?q=1#top"})
	if f.must(err); review.Scope != "https://xn--bcher-kva.test:8443" || review.Preview != "Go to "+review.Scope+"/a%20b?q=1#top" {
		t.Errorf("review = %+v", review)
	}
	for address, want := range map[string]string{
		"file:///a": "only http", "chrome://settings": "only http", "javascript:1+1": "FAILED", "data:text/html,a": "only http",
		"http://10.0.0.1": "private or local", "http://[::1]": "private or local", "http://a:b@shop.test": "password", "": "no valid host",
	} {
		expect.Contains(t, f.visit(address), "FAILED", want)
	}
	expect.Contains(t, f.look(), "no page is open")
	expect.Contains(t, approved(f, f.reviewType, f.typeText, typeArgs{Text: strings.Repeat("a", longestInput+1)}), "longer than")
	if files, _ := os.ReadDir(f.dir); len(files) > 0 || f.seen(&f.looked) != "" || f.idle != nil {
		t.Errorf("there are files %v, look-ups %q, or a timer", files, f.seen(&f.looked))
	}
}

func TestMissingBrowserIsNamedBeforeTheUserIsAsked(t *testing.T) {
	f := newFixture(t)
	f.set("path", filepath.Join(f.dir, "chrome"))
	expect.Contains(t, f.visit("shop.test"), "chrome is missing or cannot be run", "browser.yaml")
	expect.Contains(t, fmt.Sprint(f.panel()), "No browser was found")
	if runtime.GOOS == "linux" {
		t.Setenv("PATH", f.dir)
		f.set("path", "")
		expect.Contains(t, result(f.command("")), "no Chromium, Chrome, Edge or Brave was found")
	}
}

func TestProgramThatIsNoBrowserIsReportedAndSeesNoKeys(t *testing.T) {
	t.Setenv("TOMO_API_KEY", "secret")
	t.Setenv("LANG", "ja_JP")
	f := newFixture(t)
	f.program(`echo "[$TOMO_API_KEY] [$LANG]" >&2; exit 3`)
	expect.Contains(t, f.visit("shop.test"), "did not start as a Chromium browser (exit status 3: [] [ja_JP])")
	f.patience.start = 50 * time.Millisecond
	f.program("sleep 60")
	expect.Contains(t, f.visit("shop.test"), "did not start as a Chromium browser (signal: killed)")
}

func TestProfileHasOneUserAtATime(t *testing.T) {
	f := newFixture(t)
	f.program("")
	held, err := lockProfile(f.dir)
	f.must(err)
	f.must(held.writePreferences())
	expect.Contains(t, f.visit("shop.test"), "another Tomo")
	expect.Contains(t, result(f.command("forget")), "another Tomo")
	held.unlock()
	expect.Contains(t, result(f.command("forget")), "erased")
	expect.Contains(t, result(f.command("fly")), "FAILED", "close, forget")
	if _, err := os.Stat(held.dir); err == nil {
		t.Error("the profile is still there")
	}
}

func TestOnlyRootGoesWithoutTheSandbox(t *testing.T) {
	for user, want := range map[int]bool{0: true, 1000: false, -1: false} {
		if got := slices.Contains(flags("", "", true, user), "--no-sandbox"); got != want {
			t.Errorf("user %d: %v", user, got)
		}
	}
}

func TestOversizedMessageIsDroppedAndTheNextIsHeard(t *testing.T) {
	var heard []string
	stream := `{"method": "huge", "params": "` + strings.Repeat("a", largestMessage) + "\"}\x00garbage\x00" + `{"method": "small"}` + "\x00"
	new(devtools).listen(strings.NewReader(stream), func(m message) { heard = append(heard, m.Method) })
	if !slices.Equal(heard, []string{"small"}) {
		t.Errorf("heard %q", heard)
	}
}

func TestProxyCarriesOnlyWhatTheGuardAllows(t *testing.T) {
	f := newFixture(t)
	f.serve("/", "Hello")
	p, err := startProxy(t.Context(), netguard.Guard{Network: f.network})
	f.must(err)
	transport := f.secure.Client().Transport.(*http.Transport).Clone()
	transport.Proxy = http.ProxyURL(&url.URL{Scheme: "http", Host: p.address})
	transport.TLSClientConfig = &tls.Config{RootCAs: transport.TLSClientConfig.RootCAs, ServerName: "example.com"}
	get := func(address string) string {
		resp, err := (&http.Client{Transport: transport}).Get(address)
		if err != nil {
			return result("", err)
		}
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		return result(string(body), err)
	}
	for scheme, port := range map[string]string{"http": ":80", "https": ":443"} {
		expect.Contains(t, get(scheme+"://shop.test/?a=1;b=%zz"), "Hello")
		expect.Contains(t, get(scheme+"://inside.test"), "FAILED")
		expect.Contains(t, p.failure("inside.test"+port), "private or local")
		expect.Lacks(t, get(scheme+"://"+nowhereHost), "Hello")
	}
	if visits, looked := f.seen(&f.visits), f.seen(&f.looked); visits != "shop.test/?a=1;b=%zz" || looked != "inside.test shop.test" {
		t.Errorf("visited %s, and looked up %s", visits, looked)
	}
}
