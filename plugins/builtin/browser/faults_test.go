//go:build interop && unix

package browser

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"tomo/plugins/builtin/internal/expect"
)

func (f *fixture) await(what string, condition func() bool) {
	f.Helper()
	for deadline := time.Now().Add(15 * time.Second); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (f *fixture) windows() (n int) {
	var list struct{ TargetInfos []struct{ Type string } }
	f.must(f.browser().call(f.ctx(), "Target.getTargets", nil, &list))
	for _, target := range list.TargetInfos {
		if target.Type == "page" {
			n++
		}
	}
	return n
}

func TestRealBrowserReachesNoPrivateAddress(t *testing.T) {
	f := newFixture(t)
	local := f.plain.Listener.Addr().String() // which a browser that went round the proxy would reach
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	f.must(err)
	defer func() { _ = udp.Close() }()
	f.pages.HandleFunc("/to", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.RawQuery, http.StatusFound) })
	for _, address := range []string{"http://" + local, "http://inside.test/", "https://inside.test/"} {
		expect.Contains(t, f.visit(address), "FAILED", "private or local", "browser.yaml")
		expect.Contains(t, f.visit(site+"/to?"+address), "FAILED", "private or local")
	}
	page := f.show("/", strings.NewReplacer("LOCAL", local, "UDP", udp.LocalAddr().String()).Replace(`Hello
		<img src="http://LOCAL/image"><iframe src="http://LOCAL/frame"></iframe><script src="http://inside.test/script"></script><script>
		fetch("http://LOCAL/fetch"); new WebSocket("ws://LOCAL/socket"); navigator.sendBeacon("http://LOCAL/beacon");
		new Worker(URL.createObjectURL(new Blob(['fetch("http://LOCAL/worker")'])));
		const peer = new RTCPeerConnection({iceServers: [{urls: "stun:UDP"}]});
		peer.createDataChannel(""); peer.setLocalDescription()</script>`))
	expect.Contains(t, page, "Hello", "not loaded from inside.test:80: inside.test (10.0.0.1) is a private")
	f.must(udp.SetDeadline(time.Now().Add(2 * time.Second)))
	if _, _, err := udp.ReadFrom(make([]byte, 1500)); err == nil {
		t.Error("WebRTC sent a packet")
	}
	for visit := range strings.FieldsSeq(f.seen(&f.visits)) {
		if !strings.HasPrefix(visit, "shop.test/") {
			t.Errorf("%s was reached", visit)
		}
	}
	if looked, dialled := f.seen(&f.looked), f.seen(&f.dialled); looked != "inside.test shop.test" || dialled != publicIP+":80" {
		t.Errorf("looked up %s, and dialled %s", looked, dialled)
	}

	f.set("allowed_hosts", "inside.test")
	expect.Contains(t, f.look(), "settings changed")
	expect.Contains(t, f.visit("http://inside.test/"), "Hello")
}

func TestRealFailureToLoadNamesItsCause(t *testing.T) {
	f := newFixture(t)
	f.pages.HandleFunc("/empty", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	f.pages.HandleFunc("/nothing", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	f.pages.HandleFunc("/login", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="x"`)
		http.Error(w, "Who are you?", http.StatusUnauthorized)
	})
	f.pages.Handle("/loop", http.RedirectHandler("/loop", http.StatusFound))
	f.pages.Handle("/file", http.RedirectHandler("file://"+f.dir, http.StatusFound))
	for address, want := range map[string]string{
		"http://missing.test": "name was not found", "https://missing.test": "name was not found", "https://shop.test": "ERR_CERT_",
		site + "/none": "HTTP 404", site + "/empty": "HTTP 502", site + "/nothing": "no page to show", site + "/login": "HTTP 401",
		site + "/loop": "TOO_MANY_REDIRECTS", site + "/file": "UNSAFE_REDIRECT",
	} {
		expect.Contains(t, f.visit(address), want)
	}
}

func TestRealDialogsPopUpsAndDownloadsComeToNothing(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("PATH", home+":"+os.Getenv("PATH"))
	f := newFixture(t)
	for _, opener := range []string{"xdg-open", "xdg-email"} {
		f.must(os.WriteFile(filepath.Join(home, opener), []byte("#!/bin/sh\ntouch \"$HOME/stray-program\"\n"), 0o700))
	}
	f.pages.HandleFunc("/get", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment; filename=stray.txt")
		_, _ = io.WriteString(w, "data")
	})
	f.serve("/popup", `Popped<script>if (opener) alert("Look")</script>`)
	page := f.show("/", `<script>alert("Welcome"); onbeforeunload = e => e.preventDefault()</script><p id=said></p>
		<button onclick="said.innerText = [confirm('Sure?'), confirm('Really?'), prompt('Name?')]">Ask</button>
		<button onclick="window.open('/popup')">Pop</button> <button onclick="print()">Print</button>
		<button onclick="picker.click()">Upload</button><input id=picker type=file hidden>
		<a href=/get>Get</a> <a href="mailto:a@shop.test">Mail</a> <a href=/popup target=_blank>Beside</a>
		<button onclick="location = 'mailto:a@shop.test'">Write</button>`)
	expect.Contains(t, page, "A dialog (alert) was accepted: Welcome")
	expect.Contains(t, f.press(page, "Ask"), "(confirm) was cancelled: Sure?", "false,false,")
	expect.Contains(t, approved(f, f.reviewClick, f.click, clickArgs{f.number(page, "Ask"), true}), "true,false,")
	expect.Contains(t, f.press(page, "Pop"), "pop-up was not kept", site+"/popup")
	f.await("the pop-up is closed", func() bool { return f.windows() == 1 })
	expect.Contains(t, f.press(page, "Print"), `"Print"`)
	expect.Contains(t, f.press(page, "Upload"), "asked for a file")
	expect.Contains(t, f.press(page, "Get"), "download was refused: stray.txt")
	expect.Contains(t, f.visit(site+"/get"), "FAILED", "downloads are refused")
	expect.Contains(t, f.press(page, "Mail"), "FAILED", "not http or https")
	expect.Contains(t, f.press(page, "Beside"), "URL: http://shop.test/popup", "Popped")
	expect.Contains(t, f.press(f.visit(site), "Write"), "FAILED", "only http and https")
	time.Sleep(time.Second) // for a program to start, if one were going to
	for _, dir := range []string{home, f.dir} {
		_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			expect.Lacks(t, filepath.Base(path), "stray", "crdownload")
			return nil
		})
	}
}

func TestRealPageThatNeverEndsGivesABoundedResult(t *testing.T) {
	f := newFixture(t)
	f.patience.answer, f.patience.load = 5*time.Second, 3*time.Second
	f.pages.HandleFunc("/silent", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	f.pages.HandleFunc("/endless", func(w http.ResponseWriter, r *http.Request) {
		for ; r.Context().Err() == nil; time.Sleep(20 * time.Millisecond) {
			_, _ = fmt.Fprint(w, "<p>", strings.Repeat("more ", 200))
		}
	})
	f.serve("/", `Fine <a href=/silent>Wait</a> <button onclick="for (;;);">Spin</button>`)
	expect.Contains(t, f.visit(site+"/endless"), "still loading after 3s", "more more")
	expect.Contains(t, f.visit(site+"/silent"), "FAILED", "did not answer within 3s")
	expect.Contains(t, f.press(f.visit(site), "Wait"), "still loading", "Fine")
	expect.Contains(t, f.press(f.visit(site), "Spin"), "FAILED", "did not respond for 5s")
	expect.Contains(t, f.look(), "did not respond", "no page is open")
	expect.Contains(t, f.show("/spin", `<script>for (;;);</script>`), "FAILED", "did not respond")
	for i, code := range []string{`setTimeout(() => location.reload(), 50)`, `for (let i = 0; ; i++) alert(i)`} {
		began := time.Now()
		if got := f.show(fmt.Sprint("/", i), "<script>"+code+"</script>"); len(got) > 2000 || time.Since(began) > 30*time.Second {
			t.Errorf("%s gave %d bytes in %v", code, len(got), time.Since(began))
		}
	}

	ctx, cancel := context.WithTimeout(f.ctx(), time.Second)
	defer cancel()
	expect.Contains(t, result(f.navigate(ctx, navigateArgs{site + "/silent"})), "deadline exceeded")
	expect.Contains(t, f.visit(site), "Fine")
	f.await("the other tabs are closed", func() bool { return f.windows() == 1 })
}

func TestRealBrowserThatDiesOrFreezesIsReportedAndStartedAgain(t *testing.T) {
	f := newFixture(t)
	f.patience.answer = 4 * time.Second
	f.pages.HandleFunc("/fatal", func(http.ResponseWriter, *http.Request) { _ = f.browser().process.cmd.Process.Kill() })
	expect.Contains(t, f.visit(site+"/fatal"), "FAILED", "crashed or was closed")
	expect.Contains(t, f.show("/", "Fine"), "Fine")
	expect.Contains(t, result(f.inTab(f.ctx(), false, func(t *tab) (string, error) { return "", t.call(f.ctx(), "Page.crash", nil, nil) })), "FAILED")
	expect.Contains(t, f.look(), "FAILED", "the page crashed")
	expect.Contains(t, f.visit(site), "Fine")

	frozen := f.browser()
	f.must(frozen.process.cmd.Process.Signal(syscall.SIGSTOP))
	expect.Contains(t, f.look(), "FAILED", "did not respond")
	<-frozen.gone
	expect.Contains(t, f.visit(site), "Fine")
}

func TestRealBrowserClosesWhenIdleAndKeepsItsCookiesUntilTold(t *testing.T) {
	f := newFixture(t)
	f.patience.minute = 100 * time.Millisecond
	expect.Contains(t, f.show("/", `<script>document.write("cookies: " + document.cookie + "."); document.cookie = "a=1; max-age=999"</script>`), "cookies: .")
	expect.Contains(t, result(f.command("")), "is running")
	first := f.browser()
	<-first.gone
	f.await("its processes are gone", func() bool { return syscall.Kill(-first.process.cmd.Process.Pid, 0) != nil })
	expect.Contains(t, f.look(), "closed after 10 min without use")
	expect.Contains(t, f.visit(site), "cookies: a=1.")
	expect.Contains(t, result(f.command("forget")), "erased")
	expect.Contains(t, f.visit(site), "cookies: .")
}
