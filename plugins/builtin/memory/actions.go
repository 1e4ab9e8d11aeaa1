package memory

import (
	"errors"
	"fmt"
)

// These are what the user can do, on the page or with the command. Each says what came of it.

func (s *shelf) add(topic, text string, profile bool) (string, error) {
	f, err := newFact(topic, text, profile)
	if err != nil {
		return "", err
	}
	return s.tell(revise(s, byUser, func(r *revision) (outcome, error) { return r.remember(f, "") }))
}

func (s *shelf) edit(name, topic, text string, profile *bool) (string, error) {
	if text == "" {
		return "", errors.New("the text is empty")
	}
	return s.tell(revise(s, byUser, func(r *revision) (outcome, error) { return r.update(name, topic, text, profile) }))
}

func (s *shelf) pin(name string, profile bool) (string, error) {
	return s.tell(revise(s, byUser, func(r *revision) (outcome, error) { return r.update(name, "", "", &profile) }))
}

func (s *shelf) restore(name string) (string, error) {
	return s.tell(revise(s, byUser, func(r *revision) (outcome, error) { return r.restore(name) }))
}

func (s *shelf) forget(name string) (string, error) {
	f, err := revise(s, byUser, func(r *revision) (fact, error) { return r.forget(name) })
	if err != nil {
		return "", err
	}
	return "Moved to the archive:" + listing([]fact{f}), nil
}

func (s *shelf) delete(name string, archived bool) (string, error) {
	versions, err := s.erase(name, archived)
	if err != nil {
		return "", err
	} else if versions > 0 {
		return fmt.Sprintf("Deleted for good, with its earlier versions (%d).", versions), nil
	}
	return "Deleted for good.", nil
}

// tell puts an outcome into words, with a warning if the profile has no room for its fact.
func (s *shelf) tell(o outcome, err error) (string, error) {
	if err != nil {
		return "", err
	}
	text := "Remembered:"
	if o.known {
		text = "Already remembered:"
	}
	if text += listing([]fact{o.fact}); len(o.replaced) > 0 {
		text += "\nIn place of this, which is now in the archive:" + listing(o.replaced)
	}
	if b, err := s.book(false); err == nil && o.fact.profile && !b.isResident(o.fact) {
		text += "\nThe profile is full, so it is recalled only when it is relevant."
	}
	return text, nil
}

// count heads a list.
func (s *shelf) count(b *book, listed int, archived bool) string {
	switch {
	case len(b.facts) == 0 && archived:
		return s.host.Translate("The archive is empty.")
	case len(b.facts) == 0:
		return s.host.Translate("Nothing is remembered yet.")
	case archived:
		return s.host.Translate("%d of %d in %s", listed, len(b.facts), s.path(archiveFile))
	}
	return s.host.Translate("%d of %d in %s", listed, len(b.facts), s.path(liveFile))
}

// label is a fact's line in a list.
func label(f fact) string {
	if f.profile {
		return "(profile) " + f.brief(120)
	}
	return f.brief(120)
}
