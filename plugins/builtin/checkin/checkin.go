// Package checkin has the character greet the user, and speak up after a long silence.
package checkin

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/manners"
)

const (
	keyGreetStart  = "greet_start"
	keyGreetReturn = "greet_return"
	keyAway        = "away_minutes"
	keyCheckIn     = "check_in"
	keySilence     = "silence_minutes"
)

const (
	// greetingPause lets a user who has come to say something begin. A greeting that finds
	// no good moment in greetingTries of them is stale.
	greetingPause = 3 * time.Second
	greetingTries = 20
	checkInRetry  = time.Minute
	// mostDoublings is how often the silence doubles while check-ins go unanswered.
	mostDoublings = 3
)

type companion struct {
	host pluginapi.PluginContext

	lastWords  time.Time // of either side
	unanswered int
	// Each stops a timer.
	stopGreeting, stopCheckIn func()
}

// Init sets no timer; one runs only for what the user has switched on.
func Init(reg *pluginapi.Registry, host pluginapi.PluginContext) error {
	c := &companion{host: host, stopGreeting: func() {}, stopCheckIn: func() {}}
	reg.SettingsPanel(pluginapi.Panel{ID: "checkin", Title: "Speaking first", Page: pluginapi.PagePrivacy, Order: 110, Build: c.panel})
	if host.OneShot() {
		return nil
	}
	on := host.Events().On
	on(pluginapi.EventAppStarted, func(pluginapi.Event) {
		c.restartSilence()
		c.greet(keyGreetStart, "they have just started the program. Greet them in a sentence or two, as suits the time of day.", greetingTries)
	})
	on(pluginapi.EventUserReturned, func(e pluginapi.Event) {
		if minutes := e.Payload.Int("seconds") / 60; minutes >= host.Config().Int(keyAway) {
			c.greet(keyGreetReturn, fmt.Sprintf("they are back after %s away. Welcome them in a sentence or two.", roughly(minutes)), greetingTries)
		}
	})
	on(pluginapi.EventChatMessageReceived, func(pluginapi.Event) {
		c.stopGreeting()
		c.unanswered = 0
		c.restartSilence()
	})
	on(pluginapi.EventChatMessageSent, func(pluginapi.Event) { c.restartSilence() })
	on(pluginapi.EventConfigChanged, func(pluginapi.Event) { c.restartSilence() })
	return nil
}

func (c *companion) greet(key, reason string, tries int) {
	if tries == 0 || !c.host.Config().Bool(key) {
		return
	}
	c.stopGreeting()
	c.stopGreeting = c.host.After(greetingPause, func() {
		if c.host.Config().Bool(key) && manners.Allow(c.host) {
			c.remark(reason, func() {})
		} else {
			c.greet(key, reason, tries-1)
		}
	})
}

func (c *companion) restartSilence() {
	c.lastWords = c.host.Now()
	c.awaitCheckIn(time.Duration(c.host.Config().Int(keySilence)) * time.Minute << min(c.unanswered, mostDoublings))
}

func (c *companion) awaitCheckIn(wait time.Duration) {
	if c.stopCheckIn(); c.host.Config().Bool(keyCheckIn) {
		c.stopCheckIn = c.host.After(wait, c.checkIn)
	}
}

func (c *companion) checkIn() {
	if !c.host.Config().Bool(keyCheckIn) || !manners.Allow(c.host) {
		c.awaitCheckIn(checkInRetry)
		return
	}
	c.unanswered++
	c.remark(fmt.Sprintf("it has been quiet for %s. Check in with them in a sentence or two: pick up something that they have told you, "+
		"and repeat nothing that you have already asked. If they have asked not to be disturbed, answer only %s.",
		roughly(int(c.host.Now().Sub(c.lastWords).Minutes())), pluginapi.Pass), c.restartSilence)
}

func (c *companion) remark(reason string, done func()) {
	c.host.Go(func(ctx context.Context) error {
		_, err := manners.Remark(ctx, c.host, pluginapi.Remark{Reason: reason})
		return err
	}, func(err error) {
		if err != nil && !errors.Is(err, context.Canceled) {
			c.host.Log("nothing was said", "error", err)
		}
		done()
	})
}

func roughly(minutes int) string {
	if minutes < 120 {
		return fmt.Sprintf("%d minutes", minutes)
	}
	return fmt.Sprintf("%d hours", minutes/60)
}
