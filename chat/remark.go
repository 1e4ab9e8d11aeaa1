package chat

import (
	"context"
	"errors"
	"strings"

	"tomo/pluginapi"
)

// Remark runs a turn that a plugin has started, and reports whether the model spoke.
// If it passes, fails or is stopped, the turn stays in the log and leaves the conversation.
func (e Engine) Remark(ctx context.Context, c *Conversation, r pluginapi.Remark) (spoke bool, err error) {
	first, err := opening(r.Reason, pluginapi.SourcePlugin, nil)
	if err == nil && r.Picture != nil {
		first.Pictures = make([]pluginapi.Picture, 1)
		first.Pictures[0], err = fleetingPicture(r.Picture)
	}
	if err != nil {
		return false, err
	}
	err = e.holding(ctx, c, func(t *turn) error {
		t.abandon(ctx)
		before := len(t.state.Entries)
		err := t.begin(ctx, first)
		if spoke = err == nil && !passes(t.state.Reply()); spoke || len(t.state.Entries) == before {
			return err
		}
		if errors.Is(err, errEmpty) {
			err = nil
		}
		t.record(eventRewound, rewindRecord{Before: t.state.Entries[before].Seq})
		return errors.Join(err, t.commit())
	})
	return spoke, err
}

// passes allows for a model that adds an emotion tag or an excuse, or drops the brackets.
func passes(reply string) bool {
	reply = strings.ToLower(reply)
	bare := strings.Trim(reply[strings.LastIndex(reply, "]")+1:], " \n.*()")
	return strings.Contains(reply, pluginapi.Pass) || "["+bare+"]" == pluginapi.Pass || strings.TrimSpace(reply) == ""
}
