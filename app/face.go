package app

import (
	"sync"
	"time"
	"unicode/utf8"

	"tomo/pluginapi"
	"tomo/renderer"
)

const (
	// linger is how long an expression stays once the character has finished.
	linger = 6 * time.Second
	// With no voice, the mouth moves for letterTime a letter, but never for more than
	// longestMouthing after the last has appeared.
	letterTime      = 50 * time.Millisecond
	longestMouthing = 1200 * time.Millisecond
)

// A face sets the stage's expression as a turn goes on. Without a stage it does
// nothing.
type face struct {
	stage *renderer.Stage

	mu      sync.Mutex
	resting *time.Timer
	hushing *time.Timer
	hushAt  time.Time
}

// await shows that a reply is on its way.
func (f *face) await() { f.show(pluginapi.ExpressionNeutral, true) }

// answer shows that the reply has begun. An empty expression keeps the last.
func (f *face) answer(expression string) { f.show(expression, false) }

// mouth moves the lips for words that no voice will say.
func (f *face) mouth(words string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.stage == nil || words == "" {
		return
	}
	if f.hushing != nil {
		f.hushing.Stop()
	}
	wait := min(longestMouthing, max(0, time.Until(f.hushAt))+time.Duration(utf8.RuneCountInString(words))*letterTime)
	f.stage.SetTalking(true)
	f.hushAt, f.hushing = time.Now().Add(wait), time.AfterFunc(wait, func() { f.stage.SetTalking(false) })
}

// relax returns to neutral in a while, unless there is more to say by then.
func (f *face) relax() {
	f.show("", false)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.stage != nil {
		f.resting = time.AfterFunc(linger, func() { f.stage.SetExpression(pluginapi.ExpressionNeutral) })
	}
}

func (f *face) show(expression string, thinking bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.stage == nil {
		return
	}
	if f.resting != nil {
		f.resting.Stop()
	}
	if expression != "" {
		f.stage.SetExpression(expression)
	}
	f.stage.SetThinking(thinking)
}
