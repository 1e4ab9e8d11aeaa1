package e2e

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"tomo/ui/rig"
)

// The soak is in rounds, which are all alike and end in the same state, so that their
// readings compare. Each has four parts: two characters, with and without the chat window.
const soakRounds, soakParts = 10, 4

// A soak is a user who never stops talking, in the window and in a terminal.
type soak struct {
	*desk
	window, terminal gauged
	typed            io.WriteCloser // into the terminal
	heard            chan string    // what the window's probe and the server report
	turns, reloads   int
	terminalTurns    int
}

// TOMO_TEST_TURNS makes this the long soak.
func TestSoakLeavesMemoryGoroutinesAndFilesFlat(t *testing.T) {
	turns, err := strconv.Atoi(cmp.Or(os.Getenv("TOMO_TEST_TURNS"), "60"))
	s := &soak{desk: newDesk(t, true), heard: make(chan string, 100)}
	s.must(err)
	s.begin()
	rounds := min(soakRounds, turns/20)
	var window, terminal []reading
	for began := time.Now(); len(window) < rounds; {
		if s.round(turns / rounds); turns >= 1000 {
			s.rest()
		}
		window, terminal = append(window, s.window.read()), append(terminal, s.terminal.read())
		s.window.keepProfiles(s.turns)
		s.terminal.keepProfiles(s.turns)
		t.Logf("%5d turns in %4.0f s. Window: %v. Terminal: %v", s.turns, time.Since(began).Seconds(), window[len(window)-1], terminal[len(window)-1])
	}
	staysFlat(t, "window", window)
	staysFlat(t, "terminal", terminal)

	s.snap("end")
	s.must(s.typed.Close())
	if code := s.terminal.Wait(); code != 0 {
		t.Errorf("the terminal's exit code is %d", code)
	}
	s.quit()
	verified := s.user.tomo("history", "verify").prints()
	t.Logf("%d reloads, %d turns in the terminal. %s", s.reloads, s.terminalTurns, verified.stdout)
	kept := s.user.tomo("history", "show", "2").stdout + s.user.tomo("history", "show", "3").stdout
	if n := strings.Count("\n"+kept, "\nYou: "); n != s.turns {
		t.Errorf("the history has %d of the %d messages", n, s.turns)
	}
}

// staysFlat compares the last third of the readings with the first, but for the very first
// if there are many: caches fill meanwhile. The least of each leaves out what is passing.
func staysFlat(t *testing.T, name string, readings []reading) {
	least := func(some []reading) reading {
		r := some[0]
		for _, next := range some {
			r = reading{min(r.heap, next.heap), min(r.resident, next.resident), min(r.goroutines, next.goroutines), min(r.files, next.files)}
		}
		return r
	}
	third := len(readings) / 3
	early, late := least(readings[1:1+third]), least(readings[len(readings)-third:])
	if late.heap > early.heap+4 || late.resident > early.resident*1.25 || late.goroutines > early.goroutines+4 || late.files > early.files+3 {
		t.Errorf("the %s grew\nfrom %v\nto   %v", name, early, late)
	}
}

func (s *soak) begin() {
	server := httptest.NewServer(s.flakyModel())
	s.Cleanup(server.Close)
	s.setenv("TOMO_BASE_URL", server.URL)
	s.setenv("TOMO_MODEL", "flaky")
	// A small window has the conversations summarised again and again.
	s.write(settingsFile, "model: {window: 8000}\nappearance: {character_colors: false}")
	s.importMika()
	s.user.tomo("character", "new", "Rin").prints()
	s.writePlugins()
	program := sync.OnceValues(s.gaugedBuild)

	cmd := s.command(program, "chat")
	cmd.Env = append(slices.Clip(cmd.Env), "SOAK_GAUGE=terminal")
	var err error
	s.typed, err = cmd.StdinPipe()
	s.must(err)
	s.terminal = gauged{s.start(cmd), s.user, "terminal"}
	s.inTerminal()
	s.awaitTerminal()

	s.user.tomo("character", "use", "tomo").prints()
	s.spokenBy()
	s.setenv("SOAK_GAUGE", "window")
	s.setenv("FYNE_CACHE", "1s") // in place of a minute; see rest
	s.openBuild(program, "--plugins", "soaked")
	s.window = gauged{s.tomo, s.user, "window"}
	s.hear("loaded 0")
}

func (s *soak) round(turns int) {
	for part := range soakParts {
		s.focusInput()
		if part%2 == 1 {
			chatter{s.desk}.reopen()
		}
		for range turns / soakParts {
			s.turn()
		}
		if part%2 == 1 {
			s.snap("chat")
			s.dismiss(chatTitle)
			s.turnTo([]string{"mika", "tomo"}[part/2])
		}
	}
	s.user.tomo("history", "search", "reply").prints("Reply")
	s.awaitTerminal()
	s.bubble()
}

// rest lets Fyne drop the widgets that it has lately drawn, whose number tells only how fast the
// turns went. It does so when it next draws, and at most every ten seconds.
func (s *soak) rest() {
	time.Sleep(11500 * time.Millisecond)
	s.focusInput()
	s.do("key", "space", "BackSpace")
	s.bubble()
}

func (s *soak) turn() {
	s.turns++
	if s.turns%10 == 0 {
		s.inTerminal()
	}
	keys := []any{"key", "--delay", 0}
	for _, digit := range strconv.Itoa(s.turns) {
		keys = append(keys, string(digit))
	}
	s.do(append(keys, "Return")...)
	s.hear(soakEnding(s.turns))
	if s.turns%20 == 9 {
		s.reload()
	}
}

func (s *soak) inTerminal() {
	s.terminalTurns++
	_, err := fmt.Fprintln(s.typed, "and here")
	s.must(err)
}

func (s *soak) awaitTerminal() {
	s.await("the terminal has its replies", func() bool { return strings.Count(s.terminal.Output(), "Noted.") == s.terminalTurns })
}

// turnTo picks a character from the menu.
func (s *soak) turnTo(id string) {
	face := s.face()
	s.do("mousemove", face.X, face.Y, "click", 3)
	s.bubble()
	s.do("key", "Down", "Down", "Down", "Down", "Right")
	for range slices.Index([]string{"tomo", "mika"}, id) {
		s.do("key", "Down")
	}
	s.do("key", "Return")
	s.hear("character " + id)
}

// hear waits for a report, passing over any others.
func (s *soak) hear(want string) {
	s.Helper()
	for late := time.After(4 * rig.Patience); ; {
		select {
		case report := <-s.heard:
			if strings.Contains(report, want) {
				return
			}
		case <-late:
			s.window.keepProfiles(s.turns)
			s.Fatalf("at turn %d, gave up waiting for %q", s.turns, want)
		}
	}
}

// The server's faults, by a turn's number in each 50.
const busyOnce, cutOff, refused, hungUp, stalled = 3, 7, 17, 27, 37

func soakEnding(turn int) string {
	switch turn % 50 {
	case cutOff, refused, hungUp:
		return "failed"
	case stalled: // the next message stops it
		return "stalled"
	}
	return fmt.Sprintf("Reply %d.", turn)
}

func (s *soak) flakyModel() http.HandlerFunc {
	var retried sync.Map
	return http.HandlerFunc(rig.Follow(func(said string, results []string) rig.Reply {
		n, err := strconv.Atoi(said)
		if err != nil { // the terminal, a summary or the memory's curator
			return rig.Say("Noted.")
		}
		switch n % 50 {
		case busyOnce:
			if _, again := retried.LoadOrStore(n, true); !again {
				return rig.Refuse(http.StatusServiceUnavailable, "loading")
			}
		case cutOff:
			return rig.Cut("Well, I")
		case refused:
			return rig.Refuse(http.StatusBadRequest, "not today")
		case hungUp:
			return func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
		case stalled:
			s.heard <- "stalled"
			return rig.Stall("Let me think")
		}
		opening := fmt.Sprintf("[%s] Reply %d. ", []string{"happy", "sad", "neutral"}[n%3], n)
		switch {
		case n%5 == 0 && len(results) == 0:
			return rig.Call("count", "{}", "explode", "{}")
		case n%10 == 4:
			return think("They want tea.", rig.Say(opening, "\n\n", teaReply))
		}
		return rig.Say(opening, "It is a **fine** day, ", fmt.Sprintf("the %dth of its kind.", n*7919))
	}))
}

// writePlugins writes one that reports, one that keeps failing and one that keeps changing.
func (s *soak) writePlugins() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.Cleanup(func() { _ = listener.Close() })
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer func() { _ = conn.Close() }()
			for lines := bufio.NewScanner(conn); lines.Scan(); {
				s.heard <- lines.Text()
			}
		}
	}()
	s.plugin("soaked/", "probe", "", fmt.Sprintf(`
		conn, err := net.Dial("tcp", %q)
		if err != nil { return err }
		report := func(event, label, key string) {
			ctx.Events().On(event, func(e pluginapi.Event) { fmt.Fprintf(conn, "%%s %%.30s\n", label, e.Payload.Text(key)) })
		}
		report(pluginapi.EventChatMessageSent, "reply", "text")
		report(pluginapi.EventLLMRequestFailed, "failed", "model")
		report(pluginapi.EventCharacterLoaded, "character", "character_id")
		report("changing.loaded", "loaded", "version")`, listener.Addr()), "fmt", "net")
	s.writeChanging()
}

// writeChanging also saves the failing plugin, which the host has switched off by now.
func (s *soak) writeChanging() {
	s.plugin("soaked/", "failing", "tool, context_provider", fmt.Sprintf(`
		reg.Tool(pluginapi.Tool{Name: "explode", Description: "Fails.", Risk: pluginapi.RiskLow, Handler: func() { panic(%d) }})
		reg.ContextProvider(pluginapi.ContextProvider{ID: "none", Build: func(pluginapi.ContextRequest) (string, error) { return "", errors.New("no context") }})
		ctx.Events().On(pluginapi.EventChatMessageReceived, func(e pluginapi.Event) { _ = []int{}[len(e.Name)] })`, s.reloads), "errors")
	s.plugin("soaked/", "changing", "tool, chat_ui", fmt.Sprintf(`
		const version = "%d"
		calls := 0
		reg.Tool(pluginapi.Tool{Name: "count", Description: "Counts, in version " + version, Risk: pluginapi.RiskLow, Handler: func() (int, error) {
			calls++
			ctx.Redraw()
			return calls, ctx.Store().Set("calls", calls)
		}})
		reg.ChatWidget(pluginapi.Panel{ID: "calls", Build: func() pluginapi.View { return pluginapi.Label{Text: fmt.Sprint(version, " ", calls)} }})
		ctx.Every(time.Second, func() { ctx.Log("tick") })
		ctx.Events().On(pluginapi.EventAppStarted, func(pluginapi.Event) { ctx.Events().Publish("loaded", pluginapi.Values{"version": version}) })`, s.reloads), "fmt", "time")
}

// reload saves the changing plugin, and each other time first a version that panics as it starts.
func (s *soak) reload() {
	if s.reloads%2 == 0 {
		s.plugin("soaked/", "changing", "tool, chat_ui", `if ctx != nil { panic("a slip") }`)
		s.hear(fmt.Sprint("loaded ", s.reloads)) // the old version is started again
	}
	s.reloads++
	s.writeChanging()
	s.hear(fmt.Sprint("loaded ", s.reloads))
}
