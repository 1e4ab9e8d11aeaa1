//go:build unix

package local

import (
	"archive/tar"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func tiny() pluginapi.Endpoint {
	return pluginapi.Endpoint{Provider: "local", Model: "tiny.gguf", Window: 16384}
}

// withModel is a host that has llama-server, and has been offered the model.
func withModel(t *testing.T) (*host, *publisher) {
	h := newHost(t)
	h.putLlamaOnPath()
	p := h.publisher()
	h.says("setup", "To download 1.0 MB")
	return h, p
}

func (h *host) assertFetched(p *publisher, want string) {
	h.Helper()
	if got := p.bulk(); got != want {
		h.Errorf("fetched %q, want %q", got, want)
	}
}

func (h *host) downloadUntil(n int64) {
	h.must(h.plugin.accept())
	h.await("the first part is here", func() bool { return h.plugin.jobs.state().progress.done == n })
}

func TestSetupShowsTheSizeAndFetchesOnlyWhenAgreed(t *testing.T) {
	h := newHost(t)
	p := h.publisher()
	h.fails("download", "see the size first")
	h.says("setup", "llama-b7-bin-ubuntu-x64.tar.gz: ", "tiny.gguf: 1.0 MB from 127.0.0.1:", "To download 1.0 MB: /local download")
	h.says("cancel", "Nothing more")
	h.fails("download", "see the size first")
	h.assertFetched(p, "")
	h.assertKept()

	h.says("setup")
	h.says("download", "Tomo now uses tiny.gguf on this computer.")
	h.assertChosen(tiny())
	h.assertFetched(p, "build, model")
	h.assertKept("llama.cpp/llama-b7/libllama.so", "llama.cpp/llama-b7/libllama.so.0", "llama.cpp/llama-b7/llama-server", "models/tiny.gguf")
	h.says("", "tiny.gguf is running")

	p.Close()
	h.says("setup", "Tomo now uses tiny.gguf")
	h.says("remove", "deleted")
	h.assertKept()
	_, err := h.provider.Launch(t.Context(), "tiny.gguf")
	h.refused(err, "tiny.gguf is missing", "tomo model local setup")
}

func TestLlamaOnThePathSparesItsDownload(t *testing.T) {
	h, _ := withModel(t)
	h.says("download")
	h.assertKept("models/tiny.gguf")
}

func TestCancelledDownloadResumesInAnotherProcess(t *testing.T) {
	h, p := withModel(t)
	p.stallAfter(400_000)
	h.downloadUntil(400_000)
	expect.Contains(h.T, describe(h.plugin.jobs.state()), "Downloading tiny.gguf: 400 kB of 1.0 MB…")
	h.fails("find", "busy")

	other := hostIn(t, h.dir)
	other.config = h.config
	other.says("setup", "400 kB is here already", "To download 600 kB")
	other.fails("download", "another window or terminal")
	other.fails("remove", "another window or terminal")

	h.says("cancel", "Cancelled.", "To resume, with 600 kB left")
	p.override(modelPath, nil)
	other.says("setup")
	other.says("download", "Tomo now uses")
	h.says("download", "Tomo now uses")
	h.assertFetched(p, "model, model bytes=400000-")
	h.assertKept("models/tiny.gguf")
}

func TestBrokenConnectionsAreMadeAgainWhileTheyGain(t *testing.T) {
	h, p := withModel(t)
	p.override(modelPath, func(w http.ResponseWriter, r *http.Request) {
		from := 0
		if _, err := fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-", &from); err == nil {
			w.WriteHeader(http.StatusPartialContent)
		}
		_, _ = w.Write(p.model[from:min(from+400_000, len(p.model))])
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	})
	h.says("download", "Tomo now uses")
	h.assertFetched(p, "model, model bytes=400000-, model bytes=800000-")
}

func TestSilentPublisherEndsTheDownloadAndOneThatCannotResumeStartsAgain(t *testing.T) {
	h, p := withModel(t)
	h.plugin.remote.silence = 300 * time.Millisecond
	p.stallAfter(1000)
	h.fails("download", "broke off", "nothing has come for 300ms")
	h.assertKept("partial/" + digest(p.model))

	h.plugin.remote.silence = time.Minute
	p.override(modelPath, answer(http.StatusOK, string(p.model)))
	h.says("download", "Tomo now uses")
}

func TestWrongChecksumKeepsNothing(t *testing.T) {
	for _, path := range []string{modelPath, buildPath} {
		h := newHost(t)
		p := h.publisher()
		if path == modelPath {
			h.putLlamaOnPath()
		}
		p.override(path, func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; { // only the stated size is read
				_, err = w.Write(make([]byte, 4096))
			}
		})
		h.says("setup")
		h.fails("download", "does not match its publisher's checksum")
		h.fails("download", "see the size first")
		h.assertKept()
		h.assertChosen()
	}
}

func TestPartOfAFileThatHasBeenReplacedIsDropped(t *testing.T) {
	h, p := withModel(t)
	h.must(os.MkdirAll(filepath.Join(h.dir, partialDir), 0o700))
	h.must(os.WriteFile(filepath.Join(h.dir, partialDir, digest(nil)), []byte("old"), 0o600))
	h.says("download")
	h.assertFetched(p, "model")
	h.assertKept("models/tiny.gguf")
}

func TestFullDiskIsReportedBeforeAnythingIsFetched(t *testing.T) {
	h, p := withModel(t)
	h.plugin.shelf.free = func(string) (uint64, error) { return 300_000, nil }
	h.fails("download", "needs 1.0 MB", "only 300 kB is free")
	h.fails("setup", "needs 1.0 MB", "only 300 kB is free")
	h.assertFetched(p, "")
}

func TestDiskThatFillsDuringTheDownloadIsNamed(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	h, p := withModel(t)
	h.must(os.MkdirAll(filepath.Join(h.dir, partialDir), 0o700))
	h.must(os.Symlink("/dev/full", filepath.Join(h.dir, partialDir, digest(p.model))))
	h.fails("download", "tiny.gguf cannot be saved", "no space left")
}

func TestEndOfADownloadIsAnnouncedWhenNoCommandWaits(t *testing.T) {
	h, _ := withModel(t)
	h.must(h.plugin.accept())
	h.working.Wait()
	if want := []string{"Tomo now uses tiny.gguf on this computer."}; !slices.Equal(h.notified, want) {
		t.Errorf("notified %q, want %q", h.notified, want)
	}
}

func TestFaultsOfAPublisherAreNamed(t *testing.T) {
	redirect := func(to string) http.HandlerFunc { return http.RedirectHandler(to, http.StatusFound).ServeHTTP }
	for want, c := range map[string]struct {
		path  string
		reply http.HandlerFunc
	}{
		"404 Not Found for " + hubPath:       {hubPath, http.NotFound},
		"no size and SHA-256 checksum for t": {hubPath, answer(200, "<html>")},
		"redirects without end":              {hubPath, redirect(hubPath)},
		"is not secure":                      {hubPath, redirect("ftp://127.0.0.1/model")},
		"too many requests":                  {"/releases/latest", answer(429, "")},
		"does not answer as GitHub":          {"/releases/latest", answer(200, "<html>Sign in to the hotel")},
		"no size and SHA-256 checksum for l": {"/releases/latest", answer(200, `{"assets":[{"name":"llama-bin-ubuntu-x64.zip","size":9,"digest":null}]}`)},
	} {
		h := newHost(t)
		h.publisher().override(c.path, c.reply)
		h.fails("setup", want)
	}
}

func TestOnlyLoopbackMayBePlainHTTP(t *testing.T) {
	for address, secure := range map[string]bool{"https://example.com": true, "http://localhost:1": true, "http://example.com": false, "http://192.168.1.2": false} {
		req, _ := http.NewRequest(http.MethodGet, address, nil)
		if err := checkSecure(req.URL); (err == nil) != secure {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestModelIsFoundByItsPageAndAfterARename(t *testing.T) {
	h, p := withModel(t)
	p.override("/old/tiny/resolve/main/tiny.gguf", http.RedirectHandler(hubPath, http.StatusTemporaryRedirect).ServeHTTP)
	h.config["model_url"] = " " + p.URL + "/old/tiny/blob/main/tiny.gguf?download=true "
	h.says("setup", "tiny.gguf: 1.0 MB")
	h.config["model_url"] = p.URL + "/maker/tiny"
	h.fails("setup", "must be the address of a .gguf file")
}

func TestEachSystemGetsItsPlainBuild(t *testing.T) {
	h := newHost(t)
	h.publisher()
	for platform, name := range map[string]string{
		"linux/amd64": "ubuntu-x64.tar.gz", "linux/arm64": "ubuntu-arm64.tar.gz", "darwin/amd64": "macos-x64.tar.gz",
		"darwin/arm64": "macos-arm64.tar.gz", "windows/amd64": "win-cpu-x64.zip", "windows/arm64": "win-cpu-arm64.zip",
	} {
		h.plugin.platform = platform
		h.says("setup", "llama-b7-bin-"+name)
	}
	h.plugin.platform = "freebsd/amd64"
	h.fails("setup", "no build for freebsd/amd64")
}

func TestReleaseThatLacksTheBuildGivesWayToAnother(t *testing.T) {
	h := newHost(t)
	p := h.publisher()
	p.override("/releases/latest", answer(200, p.release()))
	p.override("/releases", answer(200, "["+p.release("llama-b9-ui.tar.gz")+","+p.release("llama-b8-bin-ubuntu-x64.tar.gz")+"]"))
	h.says("setup", "llama-b8-bin-ubuntu-x64.tar.gz")
	p.override("/releases", answer(200, "[]"))
	h.fails("setup", "install llama-server yourself")
}

func TestBuildThatIsUnusableIsNotKept(t *testing.T) {
	for want, e := range map[string]entry{"holds no llama-server": {tar.TypeReg, "README", ""}, "leads outside": {tar.TypeSymlink, "llama-server", "../lock"}} {
		h := newHost(t)
		p := h.publisher()
		p.build = h.tarball(e)
		h.says("setup")
		h.fails("download", want)
		h.assertKept()
	}
}

func TestFileOnDiskIsUsedWhereItLies(t *testing.T) {
	h := newHost(t)
	p, path := h.publisher(), h.modelFile("")
	t.Setenv("HOME", filepath.Dir(path))
	if text := h.says(`file "~/我的 model.gguf"`, "ubuntu-x64"); strings.Contains(text, "tiny") {
		t.Errorf("a model is offered too:\n%s", text)
	}
	h.says("download", "Tomo now uses 我的 model.gguf")
	h.assertChosen(pluginapi.Endpoint{Provider: "local", Model: path, Window: 16384})
	h.assertFetched(p, "build")
	h.says("remove")
	_, err := h.provider.Models(t.Context(), pluginapi.Connection{Model: path})
	h.refused(err, "llama-server is neither on the PATH nor downloaded")
}

func TestWhatIsNoModelIsRefused(t *testing.T) {
	h := newHost(t)
	pointer := filepath.Join(t.TempDir(), "a.gguf")
	h.must(os.WriteFile(pointer, []byte("version 1"), 0o600))
	h.fails("file "+pointer, "not a model in the GGUF format")
	h.fails("file "+pointer+"x", "a.ggufx cannot be read: no such file")
	h.fails("file "+filepath.Dir(pointer), "is not a file")
	h.fails("file", "write /local [find")
}
