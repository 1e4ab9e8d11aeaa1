package dialect

import (
	"slices"
	"strings"

	"tomo/pluginapi"
)

// BoundThoughts is the quirk of a source that takes a thought back only after the very text
// that it first followed. That text ended in a block of context, which the host sends once.
const BoundThoughts = "bound thoughts"

// bindingContext returns the block that the reply's thoughts will be bound to, if any.
func (x *exchange) bindingContext() string {
	messages := x.asked.Messages
	if len(messages) == 0 || !slices.Contains(x.quirks, BoundThoughts) || slices.Contains(x.quirks, staleThoughts) {
		return ""
	}
	last := messages[len(messages)-1].Text
	if at := strings.LastIndex(last, "<context>\n"); at >= 0 {
		return last[at:]
	}
	return ""
}

// rebound puts each of this turn's thoughts back after its context, so that a turn's requests
// only grow. Earlier turns lose their thoughts, or outdated contexts would pile up.
func (h history) rebound() history {
	thisTurn := true
	for i, m := range slices.Backward(h) {
		thisTurn = thisTurn && m.Role != pluginapi.RoleUser
		if thisTurn && i > 0 && m.Kept.Context != "" {
			h[i-1].Text = joinTexts(h[i-1].Text, m.Kept.Context)
		} else {
			h[i].Kept = Keepsake{}
		}
	}
	return h
}
