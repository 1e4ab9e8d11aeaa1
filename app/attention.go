package app

import (
	"sync"
	"time"

	"tomo/app/settings"
	"tomo/pluginapi"
)

// attention notices when the user leaves Tomo alone, and when they come back.
type attention struct {
	mu    sync.Mutex
	since time.Time // the last thing that they did
	stop  func()    // nil while they are idle
}

// Touch says that the user has just done something with Tomo.
func (a *App) Touch() {
	if !a.opts.Attended {
		return
	}
	at, now := &a.attention, a.now()
	at.mu.Lock()
	defer at.mu.Unlock()
	if at.stop != nil {
		at.stop()
	} else if !at.since.IsZero() {
		a.Publish(pluginapi.EventUserReturned, pluginapi.Values{"seconds": now.Sub(at.since).Round(time.Second).Seconds()})
	}
	at.since = now
	wait := time.Duration(a.settings.Get().IdleAfter * float64(time.Second))
	at.stop = a.opts.Clock.After(wait, func() {
		at.mu.Lock()
		defer at.mu.Unlock()
		if at.since.Equal(now) && a.life.Err() == nil {
			at.stop = nil
			a.Publish(pluginapi.EventUserIdle, pluginapi.Values{"seconds": wait.Seconds()})
		}
	})
}

// PetClicked reports a click at a point of the character's canvas.
func (a *App) PetClicked(x, y float64) {
	a.Touch()
	if a.stage != nil {
		a.stage.Poke(x, y)
	}
	a.Publish(pluginapi.EventPetClicked, pluginapi.Values{"x": x, "y": y})
}

// PetDragged reports, and remembers, the place where the character was put down.
func (a *App) PetDragged(place settings.Place) error {
	a.Touch()
	a.Publish(pluginapi.EventPetDragged, pluginapi.Values{"x": float64(place.X), "y": float64(place.Y)})
	return a.settings.Update(func(s *settings.Settings) { s.Place = &place })
}

// PetHidden reports that the character has left the screen, or come back.
func (a *App) PetHidden(hidden bool) {
	a.Touch()
	a.stage.SetHidden(hidden)
	if hidden {
		a.Publish(pluginapi.EventPetHidden, nil)
	} else {
		a.Publish(pluginapi.EventPetReopened, nil)
	}
}
