package pomodoro

import (
	"fmt"
	"math"
	"time"

	"tomo/pluginapi"
)

const (
	phaseFocus = "Focus"
	phaseBreak = "Break"

	roundKey   = "round"
	maxMinutes = 180
	// tooLate is how long after its end a round is no longer worth announcing.
	tooLate = 10 * time.Minute
)

// A round is a stretch of focus or a break. The zero round is a timer at rest.
type round struct {
	Phase   string    `json:"phase"`
	Minutes int       `json:"minutes"`
	Ends    time.Time `json:"ends"`
}

func newRound(phase string, minutes int, now time.Time) round {
	return round{Phase: phase, Minutes: minutes, Ends: now.Add(time.Duration(minutes) * time.Minute)}
}

func load(store pluginapi.Store) (round, error) {
	var r round
	_, err := store.Get(roundKey, &r)
	return r, err
}

func (r round) running() bool { return r.Phase != "" }

func (r round) describe(now time.Time) string {
	if !r.running() {
		return "No timer is running."
	}
	return fmt.Sprintf("%s: %.0f min left", r.Phase, math.Max(0, math.Ceil(r.Ends.Sub(now).Minutes())))
}

// A timer keeps its round in the store and not in a field, because a terminal
// may start the round that the desktop has to end.
type timer struct {
	ctx     pluginapi.PluginContext
	cancel  func() // stops the next tick
	ticking bool   // whether the last tick found a round
}

// start begins a round of focus. Zero minutes means the usual length.
func (t *timer) start(minutes int) (string, error) {
	if minutes == 0 {
		minutes = t.ctx.Config().Int("work_minutes")
	}
	if minutes < 1 || minutes > maxMinutes {
		return "", fmt.Errorf("a round lasts from 1 to %d minutes", maxMinutes)
	}
	r := newRound(phaseFocus, minutes, t.ctx.Now())
	if err := t.ctx.Store().Set(roundKey, r); err != nil {
		return "", err
	}
	t.follow(r)
	return r.describe(t.ctx.Now()), nil
}

func (t *timer) stop() (string, error) {
	if err := t.ctx.Store().Delete(roundKey); err != nil {
		return "", err
	}
	t.follow(round{})
	return "The timer is off.", nil
}

// follow shows the round, and sleeps until its minutes next change. At rest it
// only looks at the store once a minute, for a round that another process began.
func (t *timer) follow(r round) {
	if r.running() || t.ticking {
		t.ctx.Redraw()
	}
	t.ticking = r.running()

	wait := r.Ends.Sub(t.ctx.Now()) % time.Minute
	if !r.running() || wait <= 0 {
		wait = time.Minute
	}
	t.wakeIn(wait)
}

func (t *timer) wakeIn(d time.Duration) {
	t.cancel()
	t.cancel = t.ctx.After(d, t.tick)
}

func (t *timer) tick() {
	r, err := load(t.ctx.Store())
	if err == nil && r.running() && !t.ctx.Now().Before(r.Ends) {
		r, err = t.finish(r)
	}
	if err != nil {
		t.ctx.Log("the timer could not use its store", "error", err)
	}
	t.follow(r)
}

// finish ends a round and returns the one that follows it.
func (t *timer) finish(done round) (round, error) {
	now := t.ctx.Now()
	if now.Sub(done.Ends) > tooLate {
		return round{}, t.ctx.Store().Delete(roundKey)
	}
	var next round
	news := "The break is over."
	if done.Phase == phaseFocus {
		news = "Time's up. Well done!"
		if minutes := t.ctx.Config().Int("break_minutes"); minutes > 0 {
			next = newRound(phaseBreak, minutes, now)
			news += fmt.Sprintf(" Take a %d-minute break.", minutes)
		}
	}
	if err := t.ctx.Store().Set(roundKey, next); err != nil {
		return done, err
	}
	t.announce(done, news)
	return next, nil
}

func (t *timer) announce(done round, news string) {
	t.ctx.ShowBubble(news)
	t.ctx.Speak(news, false)
	if err := t.ctx.Events().Publish("finished", pluginapi.Values{"phase": done.Phase, "minutes": done.Minutes}); err != nil {
		t.ctx.Log("other plugins were not told", "error", err)
	}
	if done.Phase == phaseFocus && t.ctx.Config().Bool("speak_up") {
		reason := fmt.Sprintf("They have just focused for %d min. Suggest one small way to rest.", done.Minutes)
		// The host may refuse, which is why the bubble does not depend on it.
		if err := t.ctx.RequestReply(reason); err != nil {
			t.ctx.Log("the character stayed quiet", "error", err)
		}
	}
}
