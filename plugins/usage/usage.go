// Package usage counts requests, tokens and tool calls by day.
//
// It shows how to watch the host through events, which needs no permission, how
// to keep records under ordered keys, and how a tools tab hands slow work to
// ctx.Go.
package usage

import (
	"time"

	"tomo/pluginapi"
)

// dayPrefix and a date make a key, so the store's order is the calendar's.
const dayPrefix = "day/"

// A tally is what was used on one day, or on several.
type tally struct {
	Date     string `json:"date"`
	Requests int    `json:"requests"`
	Input    int    `json:"input"`
	Cached   int    `json:"cached"` // the part of Input that came from the prompt cache
	Output   int    `json:"output"`
	Tools    int    `json:"tools"`
}

func (t *tally) add(more tally) {
	t.Requests += more.Requests
	t.Input += more.Input
	t.Cached += more.Cached
	t.Output += more.Output
	t.Tools += more.Tools
}

// Init is the entry point that plugin.yaml names.
func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	ctx.Events().On(pluginapi.EventLLMRequestFinished, func(e pluginapi.Event) {
		record(ctx, tally{
			Requests: 1,
			Input:    e.Payload.Int("input_tokens"),
			Cached:   e.Payload.Int("cached_tokens"),
			Output:   e.Payload.Int("output_tokens"),
		})
	})
	ctx.Events().On(pluginapi.EventToolStarted, func(_ pluginapi.Event) { record(ctx, tally{Tools: 1}) })

	t := &tab{ctx: ctx, period: week}
	reg.ToolsTab(pluginapi.Panel{ID: "usage", Title: "Usage", Build: t.build})
	return nil
}

// record adds to today's tally in a transaction, since a desktop and a terminal
// may both be counting.
func record(ctx pluginapi.PluginContext, more tally) {
	date := ctx.Now().Format(time.DateOnly)
	err := ctx.Store().Update(func(tx pluginapi.Store) error {
		day := &tally{Date: date}
		if _, err := tx.Get(dayPrefix+date, day); err != nil {
			return err
		}
		day.add(more)
		return tx.Set(dayPrefix+date, day)
	})
	if err != nil {
		ctx.Log("usage was not recorded", "error", err)
	}
	ctx.Redraw()
}

// daysSince returns the tallies from a date on, oldest first. "" gives them all.
func daysSince(store pluginapi.Store, date string) ([]tally, error) {
	keys, err := store.Keys(dayPrefix)
	if err != nil {
		return nil, err
	}
	var days []tally
	for _, key := range keys {
		if key < dayPrefix+date {
			continue
		}
		var day tally
		if _, err := store.Get(key, &day); err != nil {
			return nil, err
		}
		days = append(days, day)
	}
	return days, nil
}
