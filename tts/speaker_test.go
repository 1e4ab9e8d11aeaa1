//go:build cgo

package tts

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"tomo/pluginapi"
	"tomo/tts/audio"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A rig is a Speaker on the null device. Its voice does what the text says.
type rig struct {
	*Speaker
	t      *testing.T
	asked  chan string
	events chan string
}

func newRig(t *testing.T, adjust ...func(*rig, *Config)) *rig {
	r := &rig{t: t, asked: make(chan string, 2*maxQueued), events: make(chan string, 2*maxQueued)}
	config := Config{
		Voice:    func() (pluginapi.Voice, bool) { return pluginapi.Voice{Name: "test", Speak: r.speak}, true },
		Started:  func(u pluginapi.Utterance) { r.events <- "start " + u.Text },
		Finished: func(u pluginapi.Utterance) { r.events <- "finish " + u.Text },
		Failed:   func(_ pluginapi.Utterance, err error) { r.events <- err.Error() },
		Output:   func() (audio.Port, float64) { return audio.Port{Null: true}, 1 },
	}
	for _, f := range adjust {
		f(r, &config)
	}
	r.Speaker = NewSpeaker(config)
	t.Cleanup(r.Close)
	return r
}

func (r *rig) speak(ctx context.Context, u pluginapi.Utterance) ([]byte, error) {
	r.asked <- u.Text
	switch u.Text {
	case "Long.":
		return tone(time.Minute), nil
	case "Fail.":
		return nil, errors.New("hoarse")
	case "Skip.":
		return nil, nil
	case "Hang.":
		<-ctx.Done()
		r.asked <- "cancelled"
		return nil, ctx.Err()
	case "Deaf.":
		<-r.t.Context().Done()
	}
	return tone(10 * time.Millisecond), nil
}

func (r *rig) expect(from chan string, want ...string) {
	r.t.Helper()
	for _, next := range want {
		select {
		case got := <-from:
			if got != next {
				r.t.Fatalf("got %q, want %q", got, next)
			}
		case <-time.After(30 * time.Second):
			r.t.Fatalf("still waiting for %q", next)
		}
	}
}

// expectOnly checks all the events that have come by the time Wait returns.
func (r *rig) expectOnly(want ...string) {
	r.t.Helper()
	r.Wait(r.t.Context())
	var got []string
	for len(r.events) > 0 {
		got = append(got, <-r.events)
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("got %q, want %q", got, want)
	}
}

func TestReplyIsSpokenAsItStreams(t *testing.T) {
	r := newRig(t)
	r.Write(Cue{Spoken: "One. Tw"})
	r.expectOnly("start One.", "finish One.")
	r.Write(Cue{Spoken: "o"})
	r.Flush()
	r.expectOnly("start Two", "finish Two")
}

func TestSayLeavesAnUnfinishedSentenceWhole(t *testing.T) {
	r := newRig(t)
	r.Write(Cue{Spoken: "Half a"})
	r.Say("Ding")
	r.Write(Cue{Spoken: " loaf."})
	r.Flush()
	r.expectOnly("start Ding", "finish Ding", "start Half a loaf.", "finish Half a loaf.")
}

func TestNextUtteranceIsPreparedWhileOnePlays(t *testing.T) {
	r := newRig(t)
	r.Say("Long. Two. Three.")
	r.expect(r.asked, "Long.", "Two.")
	r.expect(r.events, "start Long.")
	if len(r.events) > 0 || len(r.asked) > 0 {
		t.Error("synthesis is not exactly one utterance ahead")
	}
}

func TestStopDropsEverythingAndTheNextReplyIsWhole(t *testing.T) {
	r := newRig(t)
	r.Write(Cue{Spoken: "Long. Hang. Queued. ```\nunfinished"})
	r.expect(r.events, "start Long.")
	r.expect(r.asked, "Long.", "Hang.")
	r.Stop()
	r.expect(r.asked, "cancelled")
	r.Write(Cue{Spoken: "New."})
	r.Flush()
	r.expectOnly("finish Long.", "start New.", "finish New.")
}

func TestVoiceThatIgnoresStopHoldsNothingBack(t *testing.T) {
	r := newRig(t)
	r.Say("Deaf.")
	r.expect(r.asked, "Deaf.")
	r.Stop()
	r.Say("New.")
	r.expectOnly("start New.", "finish New.")
}

func TestQueueGoesOnAfterAFailureOrASkip(t *testing.T) {
	r := newRig(t)
	r.Say("Fail. Skip. Fine.")
	r.expectOnly(`voice "test": hoarse`, "start Fine.", "finish Fine.")
}

func TestNothingHappensWhileSpeechIsOff(t *testing.T) {
	r := newRig(t, func(_ *rig, c *Config) {
		c.Voice = func() (pluginapi.Voice, bool) { return pluginapi.Voice{}, false }
	})
	r.Say("Hello.")
	r.expectOnly()
}

func TestOverflowIsReportedOnce(t *testing.T) {
	r := newRig(t)
	r.Say("Hang. " + strings.Repeat("More. ", 2*maxQueued))
	r.Stop()
	r.expectOnly(errQueueFull.Error())
}

func TestLevelRisesAndEndsAtZero(t *testing.T) {
	var levels []float64
	r := newRig(t, func(r *rig, c *Config) {
		c.Started, c.Finished, c.Failed = nil, nil, nil
		c.Level = func(level float64) {
			levels = append(levels, level)
			r.Stop()
		}
	})
	r.Say("Long.")
	r.expectOnly()
	if len(levels) < 2 || levels[0] != 0.5 || levels[len(levels)-1] != 0 {
		t.Errorf("levels = %v", levels)
	}
}

func TestCallbackMayCallEveryMethod(t *testing.T) {
	r := newRig(t, func(r *rig, c *Config) {
		c.Started = func(pluginapi.Utterance) {
			r.Write(Cue{Spoken: "Dropped"})
			r.Flush()
			r.Say("Dropped.")
			r.Stop()
			r.Wait(context.Background())
			r.Close()
			r.events <- "returned"
		}
	})
	r.Say("Long.")
	r.expect(r.events, "returned", "finish Long.")
}

func TestWaitEndsWithItsContext(t *testing.T) {
	r := newRig(t)
	r.Say("Long.")
	r.expect(r.events, "start Long.")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r.Wait(ctx)
	if len(r.events) > 0 {
		t.Errorf("Wait outlasted %q", <-r.events)
	}
}

func TestClosedSpeakerSaysNoMore(t *testing.T) {
	r := newRig(t)
	r.Say("Long.")
	r.expect(r.events, "start Long.")
	r.Close()
	r.Say("Late.")
	r.expectOnly("finish Long.")
}

func TestIdleSpeakerHasNoGoroutine(t *testing.T) {
	r := newRig(t)
	goleak.VerifyNone(t)
	r.Say("One.")
	r.expectOnly("start One.", "finish One.")
	goleak.VerifyNone(t)
}

func TestEveryStartIsFinishedAmidConcurrentStops(t *testing.T) {
	r := newRig(t)
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			for range 10 {
				r.Say("One. One.")
				ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
				r.Wait(ctx)
				cancel()
				r.Stop()
			}
		})
	}
	callers.Wait()
	r.Say("One.")
	r.Wait(t.Context())
	for r.expect(r.events, "start One.", "finish One."); len(r.events) > 0; {
		r.expect(r.events, "start One.", "finish One.")
	}
}

func TestRecitalIsHeardWithSpeechOffAndReturnsItsFailure(t *testing.T) {
	r := newRig(t, func(_ *rig, c *Config) { c.Voice = nil })
	voice := pluginapi.Voice{Name: "test", Speak: r.speak}
	if err := r.Recite(t.Context(), voice, split("One.")); err != nil {
		t.Error(err)
	}
	r.expectOnly("start One.", "finish One.")
	if err := r.Recite(t.Context(), voice, split("Fail. Two.")); err == nil || !strings.Contains(err.Error(), "hoarse") {
		t.Errorf("err = %v", err)
	}
	r.expectOnly()
}

func TestStopEndsARecital(t *testing.T) {
	r := newRig(t, func(r *rig, c *Config) { c.Started = func(pluginapi.Utterance) { r.Stop() } })
	if err := r.Recite(t.Context(), pluginapi.Voice{Speak: r.speak}, split("Long. Two.")); !errors.Is(err, context.Canceled) {
		t.Errorf("err = %v", err)
	}
	r.expectOnly("finish Long.")
}

func TestHushKeepsItsPlaceInTheReply(t *testing.T) {
	r := newRig(t)
	r.Write(Cue{Spoken: "Long.\n```go\nx := 1\n"})
	r.expect(r.events, "start Long.")
	r.Hush()
	r.Write(Cue{Spoken: "y := 2\n```\nDone."})
	r.Flush()
	r.expectOnly("finish Long.", "start Done.", "finish Done.")
}
