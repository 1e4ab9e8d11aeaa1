package memory

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/excerpt"
)

// A digest fits the window of a small local model.
const (
	mostConversations = 10
	maxSaid           = 12_000 // bytes of messages
	maxKnown          = 5_000  // bytes of memories
	maxUserMessage    = 600    // characters
	maxReply          = 160    // characters: it only explains the user's next message
)

// digest is the curator's goal, or "" if the user has said nothing since a time.
func (s *shelf) digest(ctx context.Context, since time.Time) (string, error) {
	conversations, err := s.host.Conversations(ctx)
	if err != nil {
		return "", err
	}
	conversations = slices.DeleteFunc(conversations, func(c pluginapi.Conversation) bool { return !c.Updated.After(since) })
	conversations = conversations[:min(len(conversations), mostConversations)]
	said, room := "", maxSaid
	for i, c := range conversations {
		messages, err := s.host.Messages(ctx, c.ID)
		if err != nil {
			return "", err
		}
		// Each of the older ones is left a share.
		share := room - (len(conversations)-1-i)*maxSaid/mostConversations/2
		if text := transcript(messages, since, share); text != "" {
			said, room = fmt.Sprintf("\n\nConversation %d:%s%s", c.ID, text, said), room-len(text)
		}
	}
	if said == "" {
		return "", nil
	}
	b, err := s.book(false)
	if err != nil {
		return "", err
	}
	known := worthReview(b, said)
	return fmt.Sprintf("Memories (%d of %d):%s%s", len(known), len(b.facts), listing(known), said), nil
}

// transcript has the last messages that fit, each on a line, or is "" if none is the
// user's. Tools' results are left out, since strangers write them.
func transcript(messages []pluginapi.Said, since time.Time, room int) string {
	var lines []string
	spoke := false
	for _, m := range slices.Backward(messages) {
		own := m.Role == pluginapi.RoleUser && m.Source == pluginapi.SourceUser
		line := "\nCompanion: " + excerpt.Line(m.Text, maxReply)
		if own {
			line = m.Time.Format("\nUser, 2 January 2006: ") + excerpt.Line(m.Text, maxUserMessage)
		}
		// Replies alone, such as a night's passive ones, must not crowd the user out.
		if m.Time.After(since) && (own || spoke && m.Role == pluginapi.RoleAssistant) {
			if room -= len(line); room < 0 {
				break
			}
			lines, spoke = append(lines, line), true
		}
	}
	slices.Reverse(lines)
	return strings.Join(lines, "")
}

// worthReview returns the facts that bear on what was said, and then the latest, as far as they fit.
func worthReview(b *book, said string) (facts []fact) {
	var related []fact
	for line := range strings.Lines(said) {
		if strings.HasPrefix(line, "User, ") {
			_, text, _ := strings.Cut(line, ": ")
			for _, h := range b.index().search(text, clearMatch, 2) {
				related = append(related, b.facts[h.place])
			}
		}
	}
	room := maxKnown
	for _, f := range append(related, b.browse("")...) {
		if !slices.ContainsFunc(facts, f.same) {
			if room -= len(listing([]fact{f})); room < 0 {
				break
			}
			facts = append(facts, f)
		}
	}
	return facts
}
