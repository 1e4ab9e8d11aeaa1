package app

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"tomo/chat"
	"tomo/pluginapi"
	"tomo/renderer"
)

// Passive replies cost the user money and attention.
const (
	passiveGap     = time.Minute // for each plugin
	passivePerHour = 20          // for all together
)

// services is what plugins can have the app do.
type services struct {
	app     *App
	waiting atomic.Int32 // passive replies that have been granted and have not ended

	mu     sync.Mutex
	budget *rate.Limiter
	last   map[string]time.Time

	manners  manners
	watchers watchers
}

func newServices(a *App) *services {
	return &services{app: a, budget: rate.NewLimiter(rate.Every(time.Hour/passivePerHour), passivePerHour), last: map[string]time.Time{}}
}

func (s *services) OnDuty() bool         { return s.app.roster.OnDuty() }
func (s *services) CharacterID() string  { return s.app.Character().ID }
func (s *services) HasWindow() bool      { return s.app.stage != nil }
func (s *services) OneShot() bool        { return s.app.opts.OneShot }
func (s *services) Warn(err error)       { s.app.warn(err) }
func (s *services) SetInput(text string) { s.app.front.SetInput(text) }

func (s *services) Gated(plugin string) pluginapi.Gated { return gated{s.app, plugin} }

func (s *services) ShowBubble(text string) { s.show(text, false) }
func (s *services) Notify(text string)     { s.show(text, true) }

// show takes emotion tags, as a reply does.
func (s *services) show(text string, urgent bool) {
	a := s.app
	tags := renderer.TagReader{Expressions: a.Character().Expressions()}
	for _, run := range append(tags.Write(text), tags.Flush()...) {
		if run.Expression != "" && !a.turns.running() {
			a.face.answer(run.Expression)
			a.face.relax()
		}
	}
	if text = renderer.StripTags(text, tags.Expressions); text != "" {
		a.front.ShowBubble(text, urgent)
	}
}

func (s *services) Speak(text string, interrupt bool) {
	if interrupt {
		s.app.speaker.Stop()
	}
	s.app.speaker.Say(renderer.StripTags(text, s.app.Character().Expressions()))
}

func (s *services) RequestReply(plugin, reason string) error {
	note, err := s.admit(plugin, reason, s.reachable())
	if err == nil {
		s.app.speakUp(note, pluginapi.SourcePlugin, func(*chat.Conversation) bool { return true })
	}
	return err
}

// reachable reports whether the user can be spoken to unprompted.
func (s *services) reachable() bool {
	return s.app.opts.Attended && s.app.Connected() && s.OnDuty() && !s.retryOffered()
}

// admit counts a passive reply against the limits, and returns the note that prompts it.
func (s *services) admit(plugin, reason string, available bool) (note string, err error) {
	switch {
	case strings.TrimSpace(reason) == "":
		return "", errors.New("a reply needs a reason")
	case !available:
		return "", pluginapi.ErrUnavailable
	case !s.grant(plugin):
		return "", pluginapi.ErrTooSoon
	}
	return fmt.Sprintf("(The user has not said anything. The plugin %s asks you to speak to them, for this reason: %s)", plugin, reason), nil
}

// retryOffered leaves a turn that is still running to be judged when it ends.
func (s *services) retryOffered() bool {
	if s.app.turns.running() {
		return false
	}
	c, err := s.app.conversation()
	return err == nil && awaitsRetry(c.State())
}

// awaitsRetry reports a turn of the user's that any new turn would put past retrying.
func awaitsRetry(state chat.State) bool {
	return state.Unfinished && state.Source() == pluginapi.SourceUser
}

func (s *services) grant(plugin string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.app.now()
	if last, asked := s.last[plugin]; asked && now.Sub(last) < passiveGap || !s.budget.AllowN(now, 1) {
		return false
	}
	s.last[plugin] = now
	return true
}

// Offer returns what the input should hold when a plugin puts text in it. The
// plugin's previous text gives way, and what the user has typed does not.
func Offer(typed, previous, text string) string {
	own := strings.TrimSpace(strings.TrimSuffix(typed, previous))
	if own == "" || text == "" {
		return own + text
	}
	return own + " " + text
}
