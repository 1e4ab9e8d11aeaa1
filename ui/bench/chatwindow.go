package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tomo/app/storage"
	"tomo/chat"
	"tomo/ui/rig"
)

const (
	chatTitle = "Tomo chat"
	// pace lets each update or step have a frame of its own.
	pace         = 40 * time.Millisecond
	repaint      = "a key that only repaints the chat window"
	secondWindow = "a second Fyne window of its size, with one label"
)

// chatWindow counts the time of the window's thread, which lays out and issues the drawing.
func (l *lab) chatWindow() ([]row, error) {
	second, err := l.timeSecondWindow()
	if err != nil {
		return nil, err
	}
	short, err := l.inChat("short", 20, l.timeStreaming(english), l.timeOpening)
	if err != nil {
		return nil, err
	}
	long, err := l.inChat("long", 100_000, l.timeOpening, l.timeRepaint, l.timeScrolling, l.timeStreaming(english), l.timeStreaming(chinese))
	if err != nil {
		return nil, err
	}
	return []row{
		{"Start to the last reply of 100,000 messages", "ms", long[0], short[0], "the same on 20 messages", ""},
		{"Open the chat window on 20 messages", "ms", short[2], second, secondWindow, "100 ms"},
		{"Open the chat window on 100,000 messages", "ms", long[1], second, secondWindow, "100 ms"},
		{"A step of scrolling through them, painted", "ms", long[3], long[2], repaint, "16.7 ms"},
		{"An update of a 10 KB English reply, painted", "ms", long[4], long[2], repaint, "4 ms"},
		{"An update of a 10 KB Chinese reply, painted", "ms", long[5], long[2], repaint, "4 ms"},
		{"An update of the English one in the bubble", "ms", short[1], long[2], repaint, "4 ms"},
	}, nil
}

// A chatRun is Tomo at rest on a conversation, with a model that says what it is given.
type chatRun struct {
	*rig.Process
	replies chan rig.Reply
}

// inChat times the start, and then takes each measure.
func (l *lab) inChat(name string, messages int, measures ...func(chatRun) (float64, error)) (results []float64, err error) {
	home := filepath.Join(l.dir, name)
	if err := fillConversation(home, messages); err != nil {
		return nil, err
	}
	run := chatRun{replies: make(chan rig.Reply, 1)}
	model := rig.StartModel(func(w http.ResponseWriter, r *http.Request) { (<-run.replies)(w, r) })
	defer model.Close()
	results, err = medians(5, func() (_ time.Duration, err error) {
		if run.Process != nil {
			run.Stop()
		}
		cmd := l.command(l.tomo)
		cmd.Env = append(cmd.Env, "TOMO_HOME="+home, "TOMO_BASE_URL="+model.URL)
		began := time.Now()
		if run.Process, err = rig.Start(cmd); err != nil {
			return 0, err
		}
		// Above the character, only the bubble has words.
		return l.watch(began, image.Rect(1000, 400, 1200, 470), shows(rig.Ink))
	})
	if run.Process != nil {
		defer run.Stop()
	}
	if err != nil {
		return nil, err
	}
	for _, measure := range measures {
		run.rest()
		ms, err := measure(run)
		if err != nil {
			return nil, fmt.Errorf("%w\n%s", err, run.Output())
		}
		results = append(results, ms)
	}
	return results, nil
}

// rest waits until the program has next to nothing to do.
func (r chatRun) rest() {
	rig.Until(func() bool {
		before := cpuTime(r.PID())
		time.Sleep(time.Second)
		return cpuTime(r.PID())-before < 50*time.Millisecond
	})
}

// perStep is the time of the window's thread, in milliseconds, for each of the steps of some work.
func (r chatRun) perStep(steps int, work func() error) (float64, error) {
	spent := func() (spent time.Duration) {
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/schedstat", r.PID()))
		_, _ = fmt.Sscan(string(text), &spent)
		return spent
	}
	before := spent()
	err := work()
	return (spent() - before).Seconds() * 1000 / float64(steps), err
}

func (l *lab) focusPet() error {
	pet, _ := l.Window("Tomo")
	_, err := l.Xdotool("mousemove", pet.Max.X-70, pet.Max.Y-20, "click", 1, "sleep", 0.5)
	return err
}

// timeOpening leaves the window open.
func (l *lab) timeOpening(chatRun) (float64, error) {
	messages := image.Rect(460, 300, 700, 500)
	return median(7, func() (time.Duration, error) {
		if _, open := l.Window(chatTitle); open {
			if _, err := l.Xdotool("key", "ctrl+w", "sleep", 0.5); err != nil {
				return 0, err
			}
		}
		if err := l.focusPet(); err != nil {
			return 0, err
		}
		began := time.Now()
		if _, err := l.Xdotool("key", "--delay", 0, "ctrl+l"); err != nil {
			return 0, err
		}
		return l.watch(began, messages, shows(rig.Ink))
	})
}

func (l *lab) timeSecondWindow() (float64, error) {
	p, _, err := l.open("Bare", l.bare, "respond")
	if err != nil {
		return 0, err
	}
	defer p.Stop()
	return median(7, func() (time.Duration, error) {
		began := time.Now()
		if _, err := l.Xdotool("key", "--delay", 0, "F2"); err != nil {
			return 0, err
		}
		took, err := l.watch(began, around(image.Pt(300, 200)), shows(white))
		if err == nil {
			_, err = l.Xdotool("sleep", 0.5, "key", "Escape", "sleep", 0.5)
		}
		return took, err
	})
}

func (l *lab) timeRepaint(run chatRun) (float64, error) {
	const steps = 100
	return run.perStep(steps, func() error {
		_, err := l.Xdotool("key", "--delay", pace.Milliseconds(), "--repeat", steps/2, "--repeat-delay", pace.Milliseconds(), "x", "BackSpace")
		return err
	})
}

// timeScrolling goes back far enough to cross several pages.
func (l *lab) timeScrolling(run chatRun) (float64, error) {
	const steps = 400
	middle := rig.Middle(rig.Screen())
	return run.perStep(steps, func() error {
		_, err := l.Xdotool("mousemove", middle.X, middle.Y, "click", "--repeat", steps, "--delay", pace.Milliseconds(), 4)
		return err
	})
}

func (l *lab) timeStreaming(prose func(*rand.Rand, int) string) func(chatRun) (float64, error) {
	return func(run chatRun) (float64, error) {
		const updates = 250
		text := []rune(prose(rand.New(rand.NewPCG(2, 2)), 10_000))
		ended := make(chan struct{})
		run.replies <- func(w http.ResponseWriter, r *http.Request) {
			defer close(ended)
			for piece := range slices.Chunk(text, len(text)/updates+1) {
				rig.Cut(string(piece))(w, r)
				time.Sleep(pace)
			}
			rig.Say()(w, r)
		}
		if _, open := l.Window(chatTitle); !open {
			if err := l.focusPet(); err != nil {
				return 0, err
			}
		}
		if _, err := l.Xdotool("key", "ctrl+n", "sleep", 1, "type", "hello"); err != nil {
			return 0, err
		}
		return run.perStep(updates, func() error {
			l.PressEnter()
			select {
			case <-ended:
				return nil
			case <-time.After(updates*pace + rig.Patience):
				return errors.New("the reply was not asked for")
			}
		})
	}
}

// english is Markdown of about so many bytes, in paragraphs with some emphasis.
func english(random *rand.Rand, size int) string {
	words := strings.Fields("the a of and to in is it that tea water leaves slowly warm morning garden kettle remember because little green quiet window **never** pour,")
	var text strings.Builder
	for n := 1; text.Len() < size; n++ {
		if text.WriteString(words[random.IntN(len(words))] + " "); n%80 == 0 {
			text.WriteString("too.\n\n")
		}
	}
	return text.String()
}

// chinese is one paragraph, which is the most work to wrap.
func chinese(random *rand.Rand, size int) string {
	var text strings.Builder
	for n := 1; text.Len() < size; n++ {
		if text.WriteRune('一' + random.Int32N(1500)); n%14 == 0 {
			text.WriteString("，")
		}
	}
	return text.String()
}

func fillConversation(home string, messages int) (err error) {
	db, err := storage.Open(filepath.Join(home, "tomo.db"), storage.Leasing{Dir: filepath.Join(home, "locks")})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	random := rand.New(rand.NewPCG(1, 1))
	var events []chat.Event
	add := func(kind chat.EventKind, format string, args ...any) {
		events = append(events, chat.Event{Seq: len(events) + 1, Time: time.Now(), Kind: kind, Body: fmt.Appendf(nil, format, args...)})
	}
	for range messages / 2 {
		add(chat.EventMessage, `{"role":"user","source":"user","text":%q}`, english(random, 60))
		add("request", `{"model":"scripted"}`)
		add(chat.EventMessage, `{"role":"assistant","text":%q}`, english(random, 40+random.IntN(700)))
		add("turn_ended", "{}")
	}
	return store(db, events)
}

// store makes a conversation of the events.
func store(db chat.Store, events []chat.Event) error {
	log, err := db.Create(chat.Origin{Character: "tomo"}, time.Now())
	if err != nil {
		return err
	}
	writer, err := log.Lease(context.Background())
	if err != nil {
		return err
	}
	defer writer.Release()
	return writer.Append(events...)
}
