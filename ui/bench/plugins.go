package main

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/traefik/yaegi/interp"
	"github.com/traefik/yaegi/stdlib"

	"tomo/app/bus"
	"tomo/app/lane"
	"tomo/pluginapi"
	"tomo/ui/rig"
)

const many = 200

const smallPlugin = `package small

import (
	"fmt"
	"strings"

	"tomo/pluginapi"
)

type Args struct {
	Text string ` + "`json:\"text\"`" + `
}

func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	heard := 0
	ctx.Events().On(pluginapi.EventChatMessageReceived, func(e pluginapi.Event) { heard++ })
	reg.Tool(pluginapi.Tool{Name: "shout_NUMBER", Description: "Shout the text.", Handler: func(args Args) string {
		return fmt.Sprint(strings.ToUpper(args.Text), heard)
	}})
	return nil
}
`

// The same work with nothing of Tomo's, for a bare interpreter.
const smallProgram = `package main

import (
	"fmt"
	"strings"
)

type Args struct{ Text string }

func main() {
	heard := 0
	on := func() { heard++ }
	shout := func(args Args) string { return fmt.Sprint(strings.ToUpper(args.Text), heard) }
	_, _ = on, shout
}
`

func writePlugin(dir, id, permissions, source string) error {
	manifest := fmt.Sprintf("api_version: 1\nid: %s\nname: A small plugin\nversion: 1.0.0\nentry: small:Init\npermissions: [%s]\n", id, permissions)
	return errors.Join(
		os.MkdirAll(filepath.Join(dir, id), 0o700),
		os.WriteFile(filepath.Join(dir, id, "plugin.yaml"), []byte(manifest), 0o600),
		os.WriteFile(filepath.Join(dir, id, "small.go"), []byte(source), 0o600),
	)
}

// writeSmallPlugins returns a folder of so many.
func (l *lab) writeSmallPlugins(count int) (dir string, err error) {
	dir = filepath.Join(l.dir, fmt.Sprint("small", count))
	for i := range count {
		err = errors.Join(err, writePlugin(dir, fmt.Sprint("small", i), "tool", strings.ReplaceAll(smallPlugin, "NUMBER", fmt.Sprint(i))))
	}
	return dir, err
}

// timeCommand times a run of Tomo that must print a text.
func (l *lab) timeCommand(want string, args ...string) func() (time.Duration, error) {
	return func() (time.Duration, error) {
		began := time.Now()
		out, err := l.command(l.tomo, args...).CombinedOutput()
		if err == nil && !strings.Contains(string(out), want) {
			err = fmt.Errorf("%q is missing", want)
		}
		if err != nil {
			return 0, fmt.Errorf("tomo %v printed %s: %w", args, out, err)
		}
		return time.Since(began), nil
	}
}

func timed(f func() error) func() (time.Duration, error) {
	return func() (time.Duration, error) {
		began := time.Now()
		err := f()
		return time.Since(began), err
	}
}

// plugins times whole commands, less the same commands with no plugins.
func (l *lab) plugins() ([]row, error) {
	dir, err := l.writeSmallPlugins(many)
	if err != nil {
		return nil, err
	}
	readAll := timed(func() error {
		return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				_, err = os.ReadFile(path)
			}
			return err
		})
	})
	evalAll := timed(func() (err error) {
		for range many {
			yaegi := interp.New(interp.Options{})
			err = errors.Join(err, yaegi.Use(interp.Exports{"fmt/fmt": stdlib.Symbols["fmt/fmt"], "strings/strings": stdlib.Symbols["strings/strings"]}))
			_, failed := yaegi.Eval(smallProgram)
			err = errors.Join(err, failed)
		}
		return err
	})
	ms, err := medians(9,
		l.timeCommand("small199", "plugin", "list", "--plugins", dir), l.timeCommand("policy", "plugin", "list"), readAll,
		l.timeCommand("shout_199", "tool", "list", "--plugins", dir), l.timeCommand("TOOL", "tool", "list"), evalAll,
	)
	if err != nil {
		return nil, err
	}
	shown, err := l.timeStarts([]string{"--plugins", dir})
	if err != nil {
		return nil, err
	}
	return []row{
		{"List 200 manifests", "ms", ms[0] - ms[1], ms[2], "reading the files", "17 ms"},
		{"Start and stop 200 small plugins", "ms", ms[3] - ms[4], ms[5], "200 bare interpreters", "430 ms"},
		{"Start to a visible character, 200 plugins", "ms", shown[0], shown[1], bareWindow, "before they have loaded"},
	}, nil
}

func (l *lab) events() ([]row, error) {
	const subscribers = 50
	events, handled := bus.New(nil), make(chan struct{}, subscribers)
	var channels []chan pluginapi.Event
	for range subscribers {
		events.Subscribe("x", lane.New(lane.Options{}), func(pluginapi.Event) { handled <- struct{}{} })
		channel := make(chan pluginapi.Event, 1)
		channels = append(channels, channel)
		defer close(channel)
		go func() {
			for range channel {
				handled <- struct{}{}
			}
		}()
	}
	payload := pluginapi.Values{"text": "hello", "character_id": "tomo"}
	publisher := func(publish func()) func() (time.Duration, error) {
		return func() (time.Duration, error) {
			began := time.Now()
			publish()
			took := time.Since(began)
			for range subscribers {
				<-handled
			}
			return took, nil
		}
	}
	ms, err := medians(2001, publisher(func() { events.Publish("x", payload) }), publisher(func() {
		for _, channel := range channels {
			channel <- pluginapi.Event{Name: "x", Payload: payload}
		}
	}))
	if err != nil {
		return nil, err
	}
	return []row{{"Publish an event to 50 subscribers", "µs", 1000 * ms[0], 1000 * ms[1], "50 channel sends", "50 µs"}}, nil
}

const counterPlugin = `package small

import (
	"strconv"

	"tomo/pluginapi"
)

func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	clicks := 0
	reg.ChatWidget(pluginapi.Panel{ID: "counter", Build: func() pluginapi.View {
		return pluginapi.Row{
			pluginapi.Button{Text: "Count", Primary: true, OnClick: func() { clicks++ }},
			pluginapi.Label{Text: strconv.Itoa(clicks)},
		}
	}})
	return nil
}
`

func (l *lab) view() ([]row, error) {
	dir := filepath.Join(l.dir, "view")
	if err := writePlugin(dir, "counter", "chat_ui", counterPlugin); err != nil {
		return nil, err
	}
	p, window, err := l.open("Tomo", l.tomo, "--plugins", dir)
	if err != nil {
		return nil, err
	}
	defer p.Stop()
	buttons := rig.Patches(l.Capture(window), rig.Primary)
	if len(buttons) != 1 {
		return nil, errors.New("the plugin's button is not showing")
	}
	if _, err := l.Xdotool("mousemove", rig.Middle(buttons[0]).X, rig.Middle(buttons[0]).Y); err != nil {
		return nil, err
	}
	tomo, err := l.timeChange(buttons[0].Add(image.Pt(buttons[0].Dx()+6, 0)), l.Click)
	if p.Stop(); err != nil {
		return nil, err
	}
	floor, err := l.timeBareResponse(l.Click)
	return []row{{"Click in a view to its redraw", "ms", tomo, floor, "a button that sets a label", "floor + 16.7 ms"}}, err
}
