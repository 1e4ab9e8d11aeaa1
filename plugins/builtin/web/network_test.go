package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"tomo/plugins/builtin/internal/expect"
	"tomo/plugins/builtin/internal/netguard"
)

func TestURLsHaveOneSpelling(t *testing.T) {
	for typed, want := range map[string]string{
		" HTTPS://Example.COM:443#top ": "https://example.com/",
		"example.com/茶?q=绿 茶":           "https://example.com/%E8%8C%B6?q=%E7%BB%BF%20%E8%8C%B6",
		"localhost:8080":                "https://localhost:8080/",
		"http://my_host/a%2Fb":          "http://my_host/a%2Fb",
		"http://[0:0::1]:80/":           "http://[::1]/",
		"ftp://example.com":             "only http and https",
		"javascript:alert(1)":           "only http and https",
		"https://bank.example@b.test/":  "user name or password",
		"":                              "no valid host",
		"http://2130706433/":            "no valid host",
		"http://0x7f.1/":                "no valid host",
		"http://１２７.0.0.1/":             "no valid host",
		"http://a b/":                   "malformed",
		strings.Repeat("a", 5000):       "longer than 4096",
	} {
		if u, err := netguard.ParseURL(typed); err != nil {
			expect.Contains(t, err.Error(), want)
		} else if netguard.AsSent(u) != want {
			t.Errorf("%q became %q, want %q", typed, netguard.AsSent(u), want)
		}
	}
}

func TestPrivateAddressesAreNeverDialled(t *testing.T) {
	f := newFixture(t, serving("text/plain", "hello"))
	for ip := range strings.FieldsSeq(`127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1
		198.18.0.1 192.0.0.8 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1
		64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1::1 2001::1`) {
		literal := "http://" + net.JoinHostPort(ip, "81")
		f.names["inside.example"] = []string{publicIP, ip}
		expect.Contains(t, f.get(literal), "FAILED", "private or local", "settings")
		expect.Contains(t, f.get("http://inside.example"), "FAILED", "private or local")
		if _, err := f.reviewFetch(t.Context(), fetchArgs{URL: literal}); err == nil {
			t.Errorf("the user is asked about %s in vain", ip)
		}
	}
	f.wantDialled()
}

func TestPublicAddressesAreRead(t *testing.T) {
	f := newFixture(t, serving("text/plain", "hello"))
	for _, ip := range []string{publicIP, "172.32.0.1", "2606:2800::1", "::ffff:" + publicIP, "64:ff9b::" + publicIP} {
		f.names["example.com"] = []string{ip}
		expect.Contains(t, f.get(site), "hello")
	}
}

func TestRedirectToAPrivateAddressIsRefused(t *testing.T) {
	for _, to := range []string{"http://192.168.1.1/", "http://inside.example/"} {
		f := newFixture(t, http.RedirectHandler(to, http.StatusFound).ServeHTTP)
		f.names["inside.example"] = []string{"10.0.0.1"}
		expect.Contains(t, f.get(site), "FAILED", "private or local")
		f.wantDialled(publicIP + ":443")
	}
}

func TestNameThatChangesItsAnswerIsCheckedEachTime(t *testing.T) {
	f := newFixture(t, http.RedirectHandler("/next", http.StatusFound).ServeHTTP)
	answer := publicIP
	f.network.Lookup = func(context.Context, string, string) ([]netip.Addr, error) {
		defer func() { answer = "10.0.0.1" }()
		return []netip.Addr{netip.MustParseAddr(answer)}, nil
	}
	expect.Contains(t, f.get(site), "example.com (10.0.0.1) is a private")
	f.wantDialled(publicIP + ":443")
}

func TestUserCanAllowPrivateHosts(t *testing.T) {
	f := newFixture(t, serving("text/plain", "hello"))
	f.names["nas.local"], f.names["printer.local"] = []string{"10.0.0.2"}, []string{"10.0.0.3"}
	f.config["allowed_hosts"] = "NAS.local, 192.168.1.0/24 ::1"
	for _, allowed := range []string{"nas.local", "192.168.1.7", "[::1]"} {
		expect.Contains(t, f.get("http://"+allowed), "hello")
	}
	expect.Contains(t, f.get("http://printer.local"), "private or local")
	f.config["allow_private"] = true
	expect.Contains(t, f.get("http://printer.local"), "hello")
}

func TestNextAddressIsTriedWhenOneFails(t *testing.T) {
	f := newFixture(t, serving("text/plain", "hello"))
	f.names["example.com"], f.names["down.example"], f.names["none.example"] = []string{"2606:2800::1", publicIP}, []string{publicIP}, nil
	dial := f.network.Dial
	f.network.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		if strings.HasPrefix(address, publicIP) {
			return nil, &net.OpError{Op: "dial", Err: errors.New("no route")}
		}
		return dial(ctx, network, address)
	}
	expect.Contains(t, f.get(site), "hello")
	expect.Contains(t, f.get("down.example"), "FAILED", "cannot be reached", "no route")
	expect.Contains(t, f.get("none.example"), "FAILED", "name was not found")
}

func TestLocalProxyCarriesOnlyWhatIsKnownToBePublic(t *testing.T) {
	f := newFixture(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/inward" {
			http.Redirect(w, r, "http://inside.example/", http.StatusFound)
			return
		}
		_, _ = fmt.Fprint(w, "proxied ", r.RequestURI)
	})
	f.network.Proxy = http.ProxyURL(&url.URL{Scheme: "http", Host: "127.0.0.1:3128"})
	f.names["inside.example"], f.names["wiki.example"] = []string{"10.0.0.1"}, nil
	expect.Contains(t, f.get("http://example.com/a"), "proxied http://example.com/a")
	expect.Contains(t, f.get("http://example.com/inward"), "private or local")
	expect.Contains(t, f.get("http://127.0.0.1:3128/"), "private or local")
	expect.Contains(t, f.get("http://wiki.example/"), "cannot be looked up")
	f.wantDialled("127.0.0.1:3128", "127.0.0.1:3128")
	f.config["allowed_hosts"] = "wiki.example"
	expect.Contains(t, f.get("http://wiki.example/"), "proxied http://wiki.example/")
}
