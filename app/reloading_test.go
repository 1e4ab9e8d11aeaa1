package app_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"go.uber.org/goleak"

	"tomo/app/loader"
)

func counter(version string) string {
	return `n := 0
		ctx.Store().Get("n", &n)
		ctx.OnShutdown(func() { ctx.Store().Set("n", n) })
		reg.Command(api.Command{Name: "n", Run: func(string) (string, error) { n++; return fmt.Sprint("` + version + ` ", n), nil }});`
}

func TestReloadThatFailsLeavesTheOldVersionRunning(t *testing.T) {
	w := one(t, "command", counter("first"))
	for i, edit := range []struct{ permissions, body, fault string }{
		{"command", "oops", "main.go:4:1: undefined: oops"},
		{"comand", "", "plugin.yaml:4"},
		{"command", `panic("boom")`, "main.go:4: panic: boom"},
		{"", counter("unpermitted"), "lacks the permission"},
	} {
		w.writePlugin("trusted/p", "p", edit.permissions, edit.body)
		w.ReloadPlugins()
		w.ReloadPlugins()
		w.wantState("p", loader.Running, edit.fault, "still running")
		w.equal(w.chat("/n"), fmt.Sprint("first ", i+1))
		w.equal(len(w.Seen().Warnings), i+1)
	}
	w.writePlugin("trusted/p", "p", "command", counter("second"))
	w.ReloadPlugins()
	w.equal(w.chat("/n"), "second 5")
}

func TestVersionThatFailedIsTriedAgainAfterAnother(t *testing.T) {
	const needsSetup = `if ok, _ := ctx.Store().Get("ready", new(bool)); !ok { panic("not ready") }; say("ready")`
	w := one(t, "", "")
	for _, body := range []string{needsSetup, `ctx.Store().Set("ready", true)`, needsSetup} {
		w.writePlugin("trusted/p", "p", "", body)
		w.ReloadPlugins()
	}
	w.said("ready")
}

func TestPluginThatKeepsFailingIsSwitchedOffUntilEnabled(t *testing.T) {
	w := one(t, "", `ctx.Events().On("x", func(api.Event) { panic("boom") })`)
	for range 11 {
		w.wantState("p", loader.Running)
		w.Emit("x", nil)
	}
	for deadline := time.Now().Add(time.Minute); len(w.Seen().Warnings) == 0 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	w.wantState("p", loader.Failed, "keeps failing", "boom")
	w.must(w.EnablePlugin(w.plugin("p"), true))
	w.wantState("p", loader.Running)
}

func TestReloadsLeaveNoGoroutineAndLittleMemory(t *testing.T) {
	w := &world{T: t, home: t.TempDir()} // not parallel, since it measures the process
	w.setup.Home = w.home
	body := func(i int) string {
		return fmt.Sprintf(`type node struct{ next *node; field%d int }
			_ = fmt.Sprint(node{})
			var mu sync.Mutex
			var wg sync.WaitGroup
			mu.Lock()
			wg.Add(1)
			for _, wait := range []func(){mu.Lock, mu.Lock, wg.Wait, wg.Wait, func() { time.Sleep(time.Hour) }, func() { <-make(chan int) }, func() { select {} }} { go wait() }
			time.AfterFunc(time.Hour, func() {})
			ctx.Every(time.Hour, func() {})
			ctx.Events().On("x", func(api.Event) {})`, i)
	}
	heap := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	others := goleak.IgnoreCurrent()
	w.add("p", "", body(0))
	w.start()
	before := heap()
	for i := range 500 {
		w.writePlugin("trusted/p", "p", "", body(i+1))
		w.ReloadPlugins()
	}
	w.equal(w.plugin("p").Err, nil)
	w.stop()
	goleak.VerifyNone(t, others)
	kept := int64(heap() - before)
	if t.Log("bytes kept:", kept); kept > 5<<20 {
		t.Error("500 reloads kept more than 5 MB")
	}
}

func TestReloadFreesThePluginsPortAndRoutes(t *testing.T) {
	body := `l, err := net.Listen("tcp", "127.0.0.1:" + ctx.Config().Text("port"))
		if err != nil { return err }
		ctx.SaveConfig(api.Values{"port": l.Addr().(*net.TCPAddr).Port})
		http.HandleFunc("/", func(http.ResponseWriter, *http.Request) {})
		go http.Serve(l, nil)`
	w := one(t, "", body)
	w.writePlugin("trusted/p", "p", "", body+"; say(`second`)")
	w.ReloadPlugins()
	w.said("second")
}
