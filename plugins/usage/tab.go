package usage

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"tomo/pluginapi"
)

const (
	today = "Today"
	week  = "Last 7 days"
	month = "Last 30 days"
)

var daysIn = map[string]int{today: 1, week: 7, month: 30}

type tab struct {
	ctx       pluginapi.PluginContext
	period    string
	exporting bool
	outcome   pluginapi.Label // of the last export
}

func (t *tab) build() pluginapi.View {
	first := t.ctx.Now().AddDate(0, 0, 1-daysIn[t.period])
	days, err := daysSince(t.ctx.Store(), first.Format(time.DateOnly))
	if err != nil {
		return pluginapi.Label{Text: err.Error(), Style: pluginapi.StyleError}
	}
	return pluginapi.Column{
		pluginapi.Row{
			pluginapi.Select{ID: "period", Value: t.period, Options: []string{today, week, month}, OnChange: func(period string) { t.period = period }},
			pluginapi.Button{Text: "Export", Tooltip: "Write every day on record to a CSV file", Disabled: t.exporting, OnClick: t.export},
		},
		report(days),
		t.outcome,
	}
}

func report(days []tally) pluginapi.View {
	if len(days) == 0 {
		return pluginapi.Label{Text: "Nothing was used in this period.", Style: pluginapi.StyleMuted}
	}
	var sum tally
	lines := make([]string, len(days))
	for i, day := range days {
		sum.add(day)
		lines[len(days)-1-i] = fmt.Sprintf("%s · requests %d · tokens %d · tool calls %d", day.Date, day.Requests, day.Input+day.Output, day.Tools)
	}
	share := 0.0
	if sum.Input > 0 {
		share = float64(sum.Cached) / float64(sum.Input)
	}
	return pluginapi.Column{
		pluginapi.Markdown{Text: fmt.Sprintf("- Requests: **%d**\n- Tokens: **%d** in, **%d** out\n- Tool calls: **%d**", sum.Requests, sum.Input, sum.Output, sum.Tools)},
		pluginapi.Progress{Value: share, Text: fmt.Sprintf("%.0f%% of input came from the cache", 100*share)},
		pluginapi.List{ID: "days", Items: lines},
	}
}

func (t *tab) export() {
	path, err := t.ctx.DataPath("usage.csv")
	if err != nil {
		t.exported(path, err)
		return
	}
	t.exporting = true
	// The work runs beside the plugin's other calls, so it keeps away from t.
	store := t.ctx.Store()
	t.ctx.Go(
		func(_ context.Context) error { return writeCSV(store, path) },
		func(err error) { t.exported(path, err) },
	)
}

func (t *tab) exported(path string, err error) {
	t.exporting = false
	t.outcome = pluginapi.Label{Text: "Saved to " + path, Style: pluginapi.StyleMuted}
	if err != nil {
		t.outcome = pluginapi.Label{Text: "Not exported: " + err.Error(), Style: pluginapi.StyleError}
	}
	t.ctx.Redraw()
}

func writeCSV(store pluginapi.Store, path string) error {
	days, err := daysSince(store, "")
	if err != nil {
		return err
	}
	lines := []string{"date,requests,input_tokens,cached_tokens,output_tokens,tool_calls\n"}
	for _, d := range days {
		lines = append(lines, fmt.Sprintf("%s,%d,%d,%d,%d,%d\n", d.Date, d.Requests, d.Input, d.Cached, d.Output, d.Tools))
	}
	return os.WriteFile(path, []byte(strings.Join(lines, "")), 0o600)
}
