package app

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tomo/chat"
	"tomo/pluginapi"
)

// Tasks lists every log that has been used, delegated and erased ones too, the latest first.
func (a *App) Tasks() ([]chat.Summary, error) {
	db, err := a.database()
	if err != nil {
		return nil, err
	}
	return db.List()
}

// Conversations lists those with the current character in which something has been said.
func (a *App) Conversations() ([]chat.Summary, error) {
	all, err := a.Tasks()
	return a.ConversationsAmong(all), err
}

// ConversationsAmong is Conversations, for tasks that have been listed already.
func (a *App) ConversationsAmong(tasks []chat.Summary) []chat.Summary {
	who := a.Character().ID
	return slices.DeleteFunc(slices.Clone(tasks), func(s chat.Summary) bool {
		return s.Erased || s.Events == 0 || !s.IsConversation() || s.Character != who
	})
}

// Task describes one log, or for 0 the current conversation.
func (a *App) Task(id int64) (_ chat.Summary, err error) {
	if id == 0 {
		if id, err = a.ConversationID(); err != nil {
			return chat.Summary{}, err
		}
	}
	all, err := a.Tasks()
	if err != nil {
		return chat.Summary{}, err
	}
	if i := slices.IndexFunc(all, func(s chat.Summary) bool { return s.ID == id && !s.Erased }); i >= 0 {
		return all[i], nil
	}
	return chat.Summary{}, fmt.Errorf("conversation %d: %w", id, chat.ErrNoTask)
}

// Search finds messages, and takes the emotion tags out of them.
func (a *App) Search(q chat.Query) ([]pluginapi.Said, error) {
	db, err := a.database()
	if err != nil {
		return nil, err
	}
	found, err := db.Search(q)
	for i, said := range found {
		if said.Role == pluginapi.RoleAssistant {
			found[i].Text = a.Shown(said.Text)
		}
	}
	return found, err
}

const excerptLength = 160

// Excerpt returns a line of a message, from a little before the first of the words
// unless all of it fits.
func Excerpt(text, words string) string {
	if utf8.RuneCountInString(text) <= excerptLength {
		return chat.Clip(text, excerptLength)
	}
	return ExcerptFrom(text, words, 30)
}

// ExcerptFrom returns a line of a message, from so many characters before the first of the words.
func ExcerptFrom(text, words string, before int) string {
	text = strings.Join(strings.Fields(text), " ")
	first, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(words)), " ")
	lead, _, found := strings.Cut(strings.ToLower(text), first)
	if from := utf8.RuneCountInString(lead) - before; found && from > 1 {
		text = "…" + string([]rune(text)[from:])
	}
	return chat.Clip(text, excerptLength)
}

// DeleteConversation erases a conversation and the tasks that it delegated, for good.
func (a *App) DeleteConversation(id int64) error {
	db, err := a.database()
	if err != nil {
		return err
	}
	erase := func() error {
		if state, err := a.History(id); err == nil { // one that cannot be read can still be erased
			a.pool.Stop(func(task int64) bool {
				return slices.ContainsFunc(state.Background, func(c chat.Child) bool { return c.Task == task })
			})()
		}
		return db.Erase(id)
	}
	if a.history.holding(id) == nil {
		defer a.front.Changed()
		return erase()
	}
	return a.turns.take(a.life, context.Background(), func(context.Context) error {
		a.speaker.Stop()
		defer a.front.ConversationChanged()
		return erase()
	})
}

// EraseHistory deletes every conversation with every character.
func (a *App) EraseHistory() error {
	tasks, err := a.Tasks()
	for _, task := range tasks {
		if err == nil && task.IsConversation() && !task.Erased {
			err = a.DeleteConversation(task.ID)
		}
	}
	return err
}

// A Verification is what VerifyHistory has found.
type Verification struct {
	chat.Audit
	Logs   int
	Erased []chat.Summary
	Faults []error
}

// VerifyHistory checks the database, and rebuilds every request from its log.
func (a *App) VerifyHistory() (v Verification, err error) {
	db, err := a.database()
	if err != nil {
		return v, err
	}
	if err := db.Check(); err != nil {
		v.Faults = append(v.Faults, err)
	}
	tasks, err := db.List()
	for _, task := range slices.Backward(tasks) {
		if task.Erased {
			v.Erased = append(v.Erased, task)
			continue
		}
		var audit chat.Audit
		log, err := db.Open(task.ID)
		if err == nil {
			audit, err = chat.Verify(log)
		}
		if err != nil {
			v.Faults = append(v.Faults, fmt.Errorf("conversation %d: %w", task.ID, err))
		}
		v.Logs, v.Events, v.Requests, v.Unhashed = v.Logs+1, v.Events+audit.Events, v.Requests+audit.Requests, v.Unhashed+audit.Unhashed
		v.Fleeting += audit.Fleeting
	}
	return v, err
}

// Lines words a Verification that has no Faults, or what there is beside them.
func (v Verification) Lines() []string {
	lines := []string{fmt.Sprintf("%d requests were rebuilt from %d events in %d logs.", v.Requests, v.Events, v.Logs)}
	if len(v.Faults) == 0 {
		lines[0] += " All match what was sent."
	}
	if v.Unhashed > 0 {
		lines = append(lines, fmt.Sprintf("%d requests are in an older format, which cannot be rebuilt.", v.Unhashed))
	}
	if v.Fleeting > 0 {
		lines = append(lines, fmt.Sprintf("%d captures of the screen are recorded only by their hash, as they should be.", v.Fleeting))
	}
	for _, task := range v.Erased {
		lines = append(lines, fmt.Sprintf("Conversation %d has been erased, with its %d events.", task.ID, task.Events))
	}
	return lines
}
