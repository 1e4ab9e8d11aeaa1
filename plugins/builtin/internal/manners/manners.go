// Package manners keeps a plugin's remarks out of the user's quiet hours and under a daily
// cap. The plugin's manifest declares quiet_from, quiet_until and daily_cap. It imports
// only pluginapi of Tomo.
package manners

import (
	"context"
	"errors"
	"time"

	"tomo/pluginapi"
)

const (
	keyQuietFrom  = "quiet_from"
	keyQuietUntil = "quiet_until"
	keyCap        = "daily_cap"
	keyTally      = "tally"
)

// A tally counts one day's remarks.
type tally struct {
	Day   string `json:"day"`
	Count int    `json:"count"`
}

// quiet reports whether an hour is in the span, which may cross midnight. One that ends
// as it starts is empty.
func quiet(hour, from, until int) bool { return (hour-from+24)%24 < (until-from+24)%24 }

// Allow reports whether the plugin may make a remark now.
func Allow(host pluginapi.PluginContext) bool {
	config := host.Config()
	if quiet(host.Now().Hour(), config.Int(keyQuietFrom), config.Int(keyQuietUntil)) || !host.MayRemark() {
		return false
	}
	today, err := read(host.Store(), host.Now())
	if err != nil {
		host.Log("nothing is said, because today's count cannot be read", "error", err)
	}
	return err == nil && today.Count < config.Int(keyCap)
}

func read(store pluginapi.Store, now time.Time) (tally, error) {
	var stored tally
	_, err := store.Get(keyTally, &stored)
	if day := now.Format(time.DateOnly); stored.Day != day {
		return tally{Day: day}, err
	}
	return stored, err
}

func count(host pluginapi.PluginContext, n int) error {
	return host.Store().Update(func(tx pluginapi.Store) error {
		today, err := read(tx, host.Now())
		if err != nil {
			return err
		}
		today.Count = max(today.Count+n, 0)
		return tx.Set(keyTally, today)
	})
}

// Remark makes one that has been allowed. It counts whether the model speaks or not, and
// before the model is asked, so that neither a failure nor a crash gets round the cap.
func Remark(ctx context.Context, host pluginapi.PluginContext, r pluginapi.Remark) (spoke bool, err error) {
	if err := count(host, 1); err != nil {
		return false, err
	}
	if spoke, err = host.Remark(ctx, r); Declined(err) {
		err = errors.Join(err, count(host, -1))
	}
	return spoke, err
}

// Declined reports an error of Remark by which nothing was sent.
func Declined(err error) bool {
	return errors.Is(err, pluginapi.ErrUnavailable) || errors.Is(err, pluginapi.ErrTooSoon)
}
