package manners

import (
	"fmt"
	"slices"

	"tomo/pluginapi"
)

// Controls make the views of a plugin's settings, which they save.
type Controls struct {
	Host pluginapi.PluginContext
	// Changed is called after each save.
	Changed func()
}

func (c Controls) save(key string, value any) {
	if err := c.Host.SaveConfig(pluginapi.Values{key: value}); err != nil {
		c.Host.ShowBubble(err.Error())
	}
	c.Changed()
}

// Toggle switches a setting.
func (c Controls) Toggle(key, text string) pluginapi.View {
	return pluginapi.Toggle{ID: key, Text: text, On: c.Host.Config().Bool(key), OnChange: func(on bool) { c.save(key, on) }}
}

// Minutes offers lengths of time.
func (c Controls) Minutes(key string, usual ...int) pluginapi.View {
	return c.choice(key, usual, func(minutes int) string {
		switch {
		case minutes == 1:
			return c.Host.Translate("1 minute")
		case minutes == 60:
			return c.Host.Translate("1 hour")
		case minutes%60 == 0:
			return c.Host.Translate("%d hours", minutes/60)
		}
		return c.Host.Translate("%d minutes", minutes)
	})
}

// Fields are the quiet hours and the cap.
func (c Controls) Fields() pluginapi.Form {
	hours := make([]int, 24)
	for i := range hours {
		hours[i] = i
	}
	clock := func(hour int) string { return fmt.Sprintf("%02d:00", hour) }
	times := func(n int) string { return fmt.Sprint(n) }
	return pluginapi.Form{
		{Label: "Quiet hours", Hint: "The same time twice means none.", View: pluginapi.Row{
			c.choice(keyQuietFrom, hours, clock), pluginapi.Label{Text: "–"}, c.choice(keyQuietUntil, hours, clock),
		}},
		{Label: "Most times a day", View: c.choice(keyCap, []int{1, 2, 3, 6, 12, 24, 48}, times)},
	}
}

// choice offers the usual numbers, and the one in the settings if that is another.
func (c Controls) choice(key string, usual []int, word func(int) string) pluginapi.View {
	current := c.Host.Config().Int(key)
	numbers := slices.Compact(slices.Sorted(slices.Values(append(slices.Clip(usual), current))))
	options := make([]string, len(numbers))
	for i, n := range numbers {
		options[i] = word(n)
	}
	return pluginapi.Select{ID: key, Options: options, Value: word(current), OnChange: func(option string) {
		if i := slices.Index(options, option); i >= 0 {
			c.save(key, numbers[i])
		}
	}}
}
