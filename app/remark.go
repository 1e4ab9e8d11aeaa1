package app

import (
	"context"
	"strings"
	"sync"
	"time"

	"tomo/chat"
	"tomo/pluginapi"
)

// draftPause is how long an untouched draft still counts as the user writing.
const draftPause = 2 * time.Minute

// manners keeps remarks out of the way of a user who is writing.
type manners struct {
	mu       sync.Mutex
	drafted  time.Time // zero while the input is empty
	withdraw func()    // ends the last remark; may be nil
}

// Drafting says what the user now has in the input.
func (a *App) Drafting(text string) {
	m := &a.services.manners
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.drafted = (time.Time{}); strings.TrimSpace(text) == "" {
		return
	}
	if m.drafted = a.now(); m.withdraw != nil {
		m.withdraw()
	}
}

func (m *manners) writing(now time.Time) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return !m.drafted.IsZero() && now.Sub(m.drafted) < draftPause
}

// untilWriting returns a context that ends when the user starts to write.
func (m *manners) untilWriting(ctx context.Context) (context.Context, context.CancelFunc) {
	m.mu.Lock()
	defer m.mu.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	m.withdraw = cancel
	return ctx, cancel
}

func (s *services) MayRemark() bool {
	a := s.app
	return !a.turns.running() && s.waiting.Load() == 0 && !s.manners.writing(a.now()) && !a.Speaking() && s.reachable()
}

func (g gated) Remark(ctx context.Context, r pluginapi.Remark) (spoke bool, err error) {
	a := g.app
	if r.Reason, err = a.services.admit(g.plugin, r.Reason, a.services.MayRemark()); err != nil {
		return false, err
	}
	err = a.turns.takeIfFree(a.life, ctx, func(ctx context.Context) error {
		ctx, cancel := a.services.manners.untilWriting(ctx)
		defer cancel()
		return a.inConversation(func(ctx context.Context, e chat.Engine, c *chat.Conversation) (err error) {
			spoke, err = a.remark(ctx, e, c, r)
			return err
		})(ctx)
	})
	return spoke, err
}

// remark holds a turn's updates back until it is known that the model has spoken. If it
// has not, plugins still hear what the turn has cost.
func (a *App) remark(ctx context.Context, e chat.Engine, c *chat.Conversation, r pluginapi.Remark) (spoke bool, err error) {
	var mu sync.Mutex // delegated tasks emit side by side
	var held []chat.Update
	show, publish := e.Wiring.Emit, a.newRelay(a.Character()).publish
	e.Wiring.Emit = func(u chat.Update) {
		mu.Lock()
		defer mu.Unlock()
		held = append(held, u)
	}
	spoke, err = e.Remark(ctx, c, r)
	for _, u := range held {
		if _, ended := u.(chat.TurnEnded); spoke {
			show(u)
		} else if !ended {
			publish(u)
		}
	}
	return spoke, err
}
