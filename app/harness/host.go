// Package harness runs the real App with no display, model or sound, and records
// what a user would have seen. It backs plugintest, and the app's own tests.
package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tomo/app"
	"tomo/app/character"
	"tomo/app/clock"
	"tomo/app/home"
	"tomo/app/loader"
	"tomo/app/settings"
	"tomo/app/yamlfile"
	"tomo/assets"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/pluginapi/plugintest/wire"
	"tomo/renderer"
)

// settleLimit bounds the wait for plugins that never fall quiet.
const settleLimit = 8 * time.Second

// A Host is a started App under test.
type Host struct {
	*app.App
	*recorder
	Clock *clock.Fake

	setup      wire.Setup
	views      map[string]*openView
	background int // pieces of work that Settle has given up on
}

// Parts replace those of a Host, for tests that a script cannot serve. Each may be nil.
type Parts struct {
	Options func(*app.Options)
	Model   func(context.Context, pluginapi.ModelRequest) (pluginapi.ModelReply, error)
	Approve func(context.Context, chat.Approval) chat.Answer
}

// Start starts a host in setup's home, with speech on.
func Start(program app.Program, setup wire.Setup, parts Parts) (*Host, error) {
	h := &Host{
		recorder: &recorder{approve: true, parts: parts},
		Clock:    clock.NewFake(cmp.Or(setup.Now, time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC))),
		setup:    setup,
		views:    map[string]*openView{},
	}
	env := map[string]string{"TOMO_HOME": setup.Home, "TOMO_PROVIDER": cmp.Or(setup.Provider, scripted), "TOMO_MODEL": scripted}
	err := h.prepareHome()
	if err == nil {
		opts := app.Options{
			Program: program, PluginDirs: setup.Dirs, Getenv: func(name string) string { return env[name] },
			Attended: true, Clock: h.Clock, Sealed: true, Mute: true, Overhear: h.overhear, Wire: h.wire,
		}
		if setup.Workspace != "" {
			opts.Workspace = []string{setup.Workspace}
		}
		if parts.Options != nil {
			parts.Options(&opts)
		}
		h.App, err = app.Open(opts, h.recorder)
	}
	if err != nil {
		return nil, err
	}
	if err := h.writeConfig(); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	h.Start()
	h.Settle()
	return h, nil
}

// prepareHome turns speech on, and gives the default character the wanted renderer.
func (h *Host) prepareHome() error {
	dirs, err := home.Find(h.setup.Home)
	if err != nil {
		return err
	}
	if err := settings.Open(dirs.Settings()).Update(func(s *settings.Settings) { s.Voice.Enabled, s.Voice.Name = true, scripted }); err != nil {
		return err
	}
	// The memory's curator would take a scripted reply whenever a test lets the user go idle.
	if _, err := os.Stat(dirs.PluginConfig("memory")); err != nil {
		if err := setKeys(dirs.PluginConfig("memory"), pluginapi.Values{"curate": false}); err != nil {
			return err
		}
	}
	if h.setup.Renderer == "" {
		return nil
	}
	return h.addCharacter(dirs, character.DefaultID)
}

// addCharacter copies the default character under an id, unless that is taken.
func (h *Host) addCharacter(dirs home.Dirs, id string) error {
	folder := filepath.Join(dirs.Characters(), id)
	if err := os.CopyFS(folder, assets.Character()); errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return setKeys(filepath.Join(folder, "character.yaml"), pluginapi.Values{"renderer": cmp.Or(h.setup.Renderer, "portrait")})
}

// Become turns to another character.
func (h *Host) Become(id string) error {
	defer h.Settle()
	if err := h.addCharacter(h.Home(), id); err != nil {
		return err
	}
	return h.UseCharacter(id)
}

func (h *Host) writeConfig() error {
	if h.setup.Config == nil {
		return nil
	}
	return setKeys(h.Home().PluginConfig(h.subject(h.ListPlugins()).ID()), h.setup.Config)
}

func setKeys(path string, values pluginapi.Values) error {
	file := map[string]any{}
	return yamlfile.Update(path, &file, func() error {
		maps.Copy(file, values)
		return nil
	})
}

// subject picks the plugin under test: the one in the first of setup's folders.
func (h *Host) subject(plugins []loader.Plugin) loader.Plugin {
	for _, p := range plugins {
		if len(h.setup.Dirs) > 0 && p.Dir == h.setup.Dirs[0] {
			return p
		}
	}
	return loader.Plugin{}
}

// checkLoaded reports any plugin under test that is not running.
func (h *Host) checkLoaded() error {
	plugins := h.Plugins()
	if h.subject(plugins).Dir == "" {
		return fmt.Errorf("%s is not a plugin's folder: it has no plugin.yaml", h.setup.Dirs[0])
	}
	for _, p := range plugins {
		if p.Origin == loader.Flag && p.State != loader.Running {
			return cmp.Or(p.Err, fmt.Errorf("the plugin %s is %s", p.ID(), p.State))
		}
	}
	return nil
}

// Settle waits until the plugins have handled all that has happened.
func (h *Host) Settle() {
	ctx, cancel := context.WithTimeout(context.Background(), settleLimit)
	defer cancel()
	h.background = h.App.Settle(ctx, h.background)
}

// Submit types a line, and returns the reply or the command's output.
func (h *Host) Submit(line string) (string, error) {
	defer h.Settle()
	before := len(h.Seen().Replies)
	output, err := h.App.Submit(context.Background(), line)
	if replies := h.Seen().Replies; !app.IsCommand(line) && len(replies) > before {
		output = replies[before]
	}
	return output, err
}

// CallTool runs a tool.
func (h *Host) CallTool(name, arguments string) (string, error) {
	defer h.Settle()
	return h.App.CallTool(context.Background(), name, arguments)
}

// Voice has a voice say a text, and returns the WAV file.
func (h *Host) Voice(name, text string) ([]byte, error) {
	defer h.Settle()
	return h.RenderSpeech(context.Background(), name, text)
}

// Dictate has a recognizer transcribe a WAV file.
func (h *Host) Dictate(name string, wav []byte) (string, error) {
	defer h.Settle()
	if err := h.ChangeListening(func(l *settings.Listening) { l.Recognizer = name }); err != nil {
		return "", err
	}
	return h.Transcribe(context.Background(), wav)
}

// Emit publishes an event.
func (h *Host) Emit(name string, payload pluginapi.Values) {
	h.Publish(name, payload)
	h.Settle()
}

// Advance moves the clock on.
func (h *Host) Advance(d time.Duration) {
	h.Clock.Advance(d, func() {
		ctx, cancel := context.WithTimeout(context.Background(), settleLimit)
		defer cancel()
		h.background = h.SettleCalls(ctx, h.background)
	})
	h.Settle()
}

// Pose sets the scene, and returns what is drawn.
func (h *Host) Pose(scene pluginapi.Scene) (pluginapi.Frame, error) {
	stage := h.Stage()
	stage.SetExpression(cmp.Or(scene.Expression, pluginapi.ExpressionNeutral))
	stage.SetThinking(scene.Thinking)
	stage.SetSpeech(scene.Speech)
	stage.SetTalking(scene.Talking)
	stage.SetReducedMotion(scene.ReducedMotion)
	stage.SetHeld(scene.Held, scene.DragX, scene.DragY)
	if scene.Pokes > 0 {
		stage.Poke(scene.PokeX, scene.PokeY)
	}
	stage.SetGaze(scene.GazeX, scene.GazeY)
	stage.SetScale(cmp.Or(scene.Scale, 1))
	picture := h.Picture()
	if wanted := h.Character().Renderer; !strings.EqualFold(picture.Renderer, wanted) {
		return picture.Frame, fmt.Errorf("the renderer %q is not drawing: %s", wanted, strings.Join(h.Seen().Warnings, "; "))
	}
	return picture.Frame, nil
}

// Picture returns the character as it is drawn now.
func (h *Host) Picture() renderer.Picture {
	h.Stage().Flush()
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.picture
}

// Seen returns what has happened so far.
func (h *Host) Seen() wire.Seen {
	h.mu.Lock()
	seen := h.seen
	h.mu.Unlock()
	subject := h.subject(h.Plugins())
	seen.Config = h.PluginConfig(subject.ID())
	for _, line := range subject.Log {
		if seen.Log = append(seen.Log, line.Text); line.Fault {
			seen.Faults = append(seen.Faults, line.Text)
		}
	}
	seen.DataDir = h.Home().PluginData(subject.ID())
	return seen
}
