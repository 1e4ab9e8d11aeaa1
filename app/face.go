package app

import (
	"sync"
	"time"

	"tomo/pluginapi"
	"tomo/renderer"
)

// linger is how long an expression stays once the character has finished.
const linger = 6 * time.Second

// A face sets the stage's expression as a turn goes on. Without a stage it does
// nothing.
type face struct {
	stage *renderer.Stage

	mu      sync.Mutex
	resting *time.Timer
}

// await shows that a reply is on its way.
func (f *face) await() { f.show(pluginapi.ExpressionNeutral, true) }

// answer shows that the reply has begun. An empty expression keeps the last.
func (f *face) answer(expression string) { f.show(expression, false) }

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
