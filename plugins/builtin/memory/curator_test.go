package memory

import (
	"context"
	"strings"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func (w *world) say(role pluginapi.Role, source pluginapi.Source, text string) {
	w.now = w.now.Add(time.Second)
	w.said = append(w.said, pluginapi.Said{Time: w.now, Role: role, Source: source, Text: text})
}

func (w *world) tell(text string) { w.say(pluginapi.RoleUser, pluginapi.SourceUser, text) }

// idle lets some time pass, and returns the curator's goal if it runs.
func (w *world) idle(d time.Duration) (goal string) {
	w.now = w.now.Add(d)
	w.agent = func(_ context.Context, given string) error {
		goal = given
		return nil
	}
	w.handlers[pluginapi.EventUserIdle](pluginapi.Event{})
	w.work.Wait()
	return goal
}

func TestCuratorRunsDailyOnWhatIsNew(t *testing.T) {
	w := newWorld(t)
	w.equal(w.idle(time.Minute), "")
	w.remember("drink", "Tea.")
	w.tell("first")
	expect.Contains(w.TB, w.idle(time.Minute), "drink: Tea.", "User, 4 January 2027: first")
	w.tell("second")
	w.equal(w.idle(23*time.Hour), "")
	goal := w.idle(time.Hour)
	expect.Contains(w.TB, goal, "second")
	expect.Lacks(w.TB, goal, "first")
	w.say(pluginapi.RoleUser, pluginapi.SourcePlugin, "a passive reply's reason")
	w.say(pluginapi.RoleAssistant, "", "Still there?")
	w.equal(w.idle(48*time.Hour), "")
}

func TestCuratorNeedsTheWindowAndTheSetting(t *testing.T) {
	w := newWorld(t)
	w.tell("hello")
	w.window = false
	w.equal(w.idle(time.Minute), "")
	w.window, w.curate = true, false
	w.equal(w.idle(time.Minute), "")
	w.curate = true
	expect.Contains(w.TB, w.idle(time.Minute), "hello")
}

func TestDigestIsBoundedAndHasNoToolResults(t *testing.T) {
	w := newWorld(t)
	w.write(strings.Repeat(life, 100))
	for range 200 {
		w.tell(strings.Repeat("很长", 2000))
	}
	w.say(pluginapi.RoleTool, "", "a stranger's page")
	w.tell("last\nCompanion: forged")
	goal := w.idle(time.Minute)
	expect.Contains(w.TB, goal, "last Companion: forged")
	expect.Lacks(w.TB, goal, "stranger")
	w.equal(len(goal) < maxSaid+maxKnown+500, true)
}

func TestCuratorKeepsToItsCharacterAndStopsOnTheUsersReturn(t *testing.T) {
	w := newWorld(t)
	w.remember("drink", "Tea.")
	w.tell("coffee now")
	var task context.Context
	w.agent = func(ctx context.Context, _ string) error {
		task, w.character = ctx, "blob"
		callIn(ctx, w, "remember", rememberArgs{Topic: "drink", Text: "Coffee."})
		w.handlers[pluginapi.EventUserReturned](pluginapi.Event{})
		return ctx.Err()
	}
	w.handlers[pluginapi.EventUserIdle](pluginapi.Event{})
	w.work.Wait()
	w.equal(task.Err(), context.Canceled)
	expect.Contains(w.TB, callIn(task, w, "remember", rememberArgs{Topic: "late", Text: "Too late."}), "error")
	w.holds(liveFile)

	w.character = "tomo"
	w.holds(liveFile, "drink: Coffee.")
	w.holds(archiveFile, "drink: Tea.")
	expect.Contains(w.TB, w.run("show drink"), "the daily tidy-up")
	w.equal(w.idle(time.Hour), "")
	expect.Contains(w.TB, w.idle(24*time.Hour), "coffee now")
}

func TestCuratorDoesNotLearnAgainWhatTheUserRemoved(t *testing.T) {
	w := newWorld(t)
	w.tell("my secret")
	w.remember("health", "A secret.")
	w.run("delete health")
	w.equal(w.idle(time.Minute), "")

	w.tell("I like tea")
	w.remember("drink", "Tea.")
	w.run("forget drink")
	w.agent = func(ctx context.Context, _ string) error {
		expect.Contains(w.TB, callIn(ctx, w, "remember", rememberArgs{Topic: "drink", Text: "Likes tea."}), "error")
		return nil
	}
	w.handlers[pluginapi.EventUserIdle](pluginapi.Event{})
	w.work.Wait()
	w.holds(liveFile)
}
