package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"tomo/ui/rig"
)

// gaugedBuild is the desktop build, with Go's profiler listening on the loopback.
func (u *user) gaugedBuild() (string, error) {
	here, err := os.Getwd()
	u.must(err)
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {
		filepath.Join(here, "../../gauge.go"): filepath.Join(here, "testdata/soak/gauge.go"),
	}})
	u.must(err)
	dir := u.TempDir()
	u.must(os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o600))
	return rig.Build(dir, "tomo", true, "-overlay", filepath.Join(dir, "overlay.json"))
}

// A gauged process is one of gaugedBuild.
type gauged struct {
	*rig.Process
	user *user
	name string // also of the file that holds its profiler's address
}

// A reading is what a process holds.
type reading struct {
	heap, resident    float64 // MiB
	goroutines, files int
}

func (r reading) String() string {
	return fmt.Sprintf("heap %5.1f MiB, resident %5.1f MiB, %3d goroutines, %3d files", r.heap, r.resident, r.goroutines, r.files)
}

func (g gauged) profile(name string) string {
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: rig.Patience}
	resp, err := client.Get("http://" + g.user.read(g.name) + "/debug/pprof/" + name)
	g.user.must(err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	g.user.must(err)
	return string(text)
}

func (g gauged) read() (r reading) {
	scan := func(text, label string, into any) {
		_, after, _ := strings.Cut(text, label)
		_, err := fmt.Sscan(after, into)
		g.user.must(err)
	}
	g.profile("heap?gc=1") // pools and finalizers take two collections to let go
	scan(g.profile("heap?gc=1&debug=1"), "# HeapAlloc =", &r.heap)
	scan(g.profile("goroutine?debug=1"), "total", &r.goroutines)
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", g.PID()))
	g.user.must(err)
	scan(string(status), "RssAnon:", &r.resident)
	files, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", g.PID()))
	g.user.must(err)
	r.heap, r.resident, r.files = r.heap/(1<<20), r.resident/(1<<10), len(files)
	return r
}

// keepProfiles saves what go tool pprof needs to find a leak, if TOMO_TEST_SHOTS names a folder.
func (g gauged) keepProfiles(turn int) {
	if dir := os.Getenv("TOMO_TEST_SHOTS"); dir != "" {
		for _, kind := range []string{"heap", "goroutine"} {
			g.user.must(os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%05d.%s", g.name, turn, kind)), []byte(g.profile(kind)), 0o600))
		}
	}
}
