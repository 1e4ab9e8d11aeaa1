package main

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tomo/app"
	"tomo/app/storage"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/plugins/builtin"
)

// BenchmarkKernel prints the rows that need the built-ins in this process, which only
// main.go and test files may import.
func BenchmarkKernel(b *testing.B) {
	l := &lab{dir: b.TempDir()}
	turns, err := l.turns()
	if err != nil {
		b.Fatal(err)
	}
	history, err := l.history()
	if err = cmp.Or(err, printRows(append(turns, history...))); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(0, "ns/op")
}

// commitsPerTurn are those of a turn with one tool: the message, two requests, the
// tool's start and the end.
const commitsPerTurn = 5

// silent is a front end that shows nothing.
type silent struct{ chat.User }

func (silent) Show(chat.Update)        {}
func (silent) Warn(error)              {}
func (silent) Changed()                {}
func (silent) ConversationChanged()    {}
func (silent) ShowBubble(string, bool) {}
func (silent) SetInput(string)         {}

// wireInstant adds a tool, and a model that calls it once in each turn and takes no time.
func wireInstant(reg *pluginapi.Registry, _ pluginapi.PluginContext) error {
	reg.Tool(pluginapi.Tool{Name: "echo", Risk: pluginapi.RiskLow, Handler: func(args struct{ Text string }) string { return args.Text }})
	reg.Provider(pluginapi.Provider{Name: "instant", Stream: func(_ context.Context, req pluginapi.ModelRequest, _ func(pluginapi.Delta)) (reply pluginapi.ModelReply, _ error) {
		if n := len(req.Messages); req.Messages[n-1].Role == pluginapi.RoleUser && len(req.Tools) > 0 {
			reply.Message.Calls = []pluginapi.ToolCall{{ID: fmt.Sprint("call_", n), Name: "echo", Arguments: fmt.Sprintf(`{"Text":"ping %d"}`, n)}}
		} else {
			reply.Message.Text = fmt.Sprint("Here is what the tool had to say, in reply number ", n, ".")
		}
		return reply, nil
	}})
	return nil
}

// openApp starts the whole host in this process, with every built-in.
func (l *lab) openApp(home string) (*app.App, error) {
	program := app.Program{Builtins: []fs.FS{builtin.Folders()}, Entries: builtin.Entries()}
	env := map[string]string{"TOMO_HOME": filepath.Join(l.dir, home), "TOMO_PROVIDER": "instant"}
	a, err := app.Open(app.Options{Program: program, Getenv: func(name string) string { return env[name] }, Sealed: true, Wire: wireInstant}, silent{})
	if err == nil {
		a.Start()
	}
	return a, err
}

func timeTurn(a *app.App) func() (time.Duration, error) {
	return timed(func() error {
		return a.Send(context.Background(), fmt.Sprint("Please use the tool, and tell me about ", rand.Int()))
	})
}

func repeat(times int, measure func() (time.Duration, error)) (err error) {
	for ; times > 0 && err == nil; times-- {
		_, err = measure()
	}
	return err
}

func (l *lab) turns() (rows []row, err error) {
	bare, err := sql.Open("sqlite", filepath.Join(l.dir, "bare.db")+"?_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)")
	if err == nil {
		_, err = bare.Exec("CREATE TABLE events (body)")
	}
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, bare.Close()) }()
	commits := timed(func() error {
		return repeat(commitsPerTurn, timed(func() error {
			_, err := bare.Exec("INSERT INTO events VALUES (randomblob(200))")
			return err
		}))
	})
	const floor = "its five durable commits alone"

	a, err := l.openApp("turns")
	if err != nil {
		return nil, err
	}
	turn, made := timeTurn(a), 0
	var sizes []float64
	for _, c := range []struct {
		after int
		goal  string
	}{{10, "2.8 ms"}, {1000, "5 ms"}} {
		const rounds = 21
		if err := repeat(c.after-made, turn); err != nil {
			return nil, err
		}
		m, err := medians(rounds, turn, commits)
		if err != nil {
			return nil, err
		}
		made = c.after + rounds
		rows = append(rows, row{fmt.Sprintf("one-tool turn after %d turns", c.after), "ms", m[0], m[1], floor, c.goal})
	}
	for _, turns := range []int{1250, 2500} { // of eight events each
		if err := errors.Join(repeat(turns-made, timeTurn(a)), a.Close()); err != nil {
			return nil, err
		}
		info, err := os.Stat(a.Home().Database())
		if err != nil {
			return nil, err
		}
		made, sizes = turns, append(sizes, float64(info.Size())/float64(turns))
		if a, err = l.openApp("turns"); err != nil {
			return nil, err
		}
		if turns == 1250 {
			m, err := medians(7, l.timeReopening, commits)
			if err != nil {
				return nil, err
			}
			rows = append(rows, row{"reopen 10,000 events and finish a turn", "ms", m[0], m[1], floor, "100 ms"})
		}
	}
	return append(rows, row{"database size for each turn, at 2,500", "B", sizes[1], sizes[0], "the same at 1,250", "1x"}), a.Close()
}

// timeReopening includes the start of the host and its built-ins.
func (l *lab) timeReopening() (time.Duration, error) {
	start := time.Now()
	a, err := l.openApp("turns")
	if err != nil {
		return 0, err
	}
	_, err = timeTurn(a)()
	return time.Since(start), errors.Join(err, a.Close())
}

func (l *lab) history() (rows []row, err error) {
	home := filepath.Join(l.dir, "history")
	texts, err := fillHistory(home, 100_000)
	if err != nil {
		return nil, err
	}
	a, err := l.openApp("history")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, a.Close()) }()
	for _, words := range []string{"w9000", "w1 w2", "天气"} {
		m, err := medians(11, timed(func() error {
			found, err := a.Search(chat.Query{Words: words, Limit: 50})
			if len(found) == 0 {
				return errors.Join(err, errors.New("nothing was found"))
			}
			return err
		}), timed(func() error {
			hits := 0
			for _, text := range texts {
				hits += strings.Count(text, words)
			}
			return nil
		}))
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{"search 100,000 messages for " + words, "ms", m[0], m[1], "a scan of them in memory", "20 ms"})
	}
	return rows, nil
}

// fillHistory stores messages whose words are as unevenly common as real ones.
func fillHistory(home string, count int) (texts []string, err error) {
	db, err := storage.Open(filepath.Join(home, "tomo.db"), storage.Leasing{Dir: filepath.Join(home, "locks")})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	random := rand.New(rand.NewPCG(1, 1))
	zipf, chinese := rand.NewZipf(random, 1.1, 1, 50_000), []rune("今天气很好我们去看电影吃饭学习工作朋友")
	for len(texts) < count {
		var events []chat.Event
		for seq := 1; seq <= 1000; seq++ {
			var text strings.Builder
			for range 15 {
				fmt.Fprintf(&text, "w%d %c%c ", zipf.Uint64(), chinese[random.IntN(len(chinese))], chinese[random.IntN(len(chinese))])
			}
			texts = append(texts, text.String())
			events = append(events, chat.Event{Seq: seq, Time: time.Now(), Kind: chat.EventMessage, Body: fmt.Appendf(nil, `{"role":"user","text":%q}`, &text)})
		}
		if err := store(db, events); err != nil {
			return nil, err
		}
	}
	return texts, nil
}
