package chat

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"

	"tomo/pluginapi"
)

const (
	mostPictures = 8  // in a result
	sentPictures = 20 // in a request
)

// An album gathers the pictures of one call.
type album struct {
	unseen bool // no model made the call

	mu       sync.Mutex
	pictures []pluginapi.Picture
}

// open lets the tool that is given the context add to the album.
func (a *album) open(ctx context.Context) context.Context {
	ctx = pluginapi.WithAttach(ctx, func(data []byte) error { return a.add(preparePicture(data)) })
	return pluginapi.WithGlimpse(ctx, func(pixels image.Image) error { return a.add(fleetingPicture(pixels)) })
}

func (a *album) add(picture pluginapi.Picture, err error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case a.unseen:
		return errors.New("a picture can be shown only to a model, and none made this call")
	case len(a.pictures) == mostPictures:
		return fmt.Errorf("a result holds %d pictures at most", mostPictures)
	case err == nil:
		a.pictures = append(a.pictures, picture)
	}
	return err
}

func (a *album) list() []pluginapi.Picture {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.pictures)
}

// detachPictures leaves an entry only the hashes, so that the state stays small. It
// returns the data to store. That of a fleeting picture stays with the turn.
func (t *turn) detachPictures(entry *Entry) (parts map[string][]byte) {
	entry.Pictures = slices.Clone(entry.Pictures)
	for i, p := range entry.Pictures {
		keeper := &parts
		if p.Fleeting {
			keeper = &t.fleeting
		}
		if *keeper == nil {
			*keeper = map[string][]byte{}
		}
		(*keeper)[p.Hash], entry.Pictures[i].Data = p.Data, nil
	}
	return parts
}

// seesPictures reports whether the turn has come by any.
func (s *State) seesPictures() bool {
	return slices.ContainsFunc(s.Entries[s.Turn.Start:], func(e Entry) bool { return len(e.Pictures) > 0 })
}

// firstShown is the Seq of the first entry whose pictures are sent.
func (r Request) firstShown() (seq int) {
	left := sentPictures
	for i := len(r.Entries) - 1; i >= r.Compaction.Before; i-- {
		e := &r.Entries[i]
		for _, p := range e.Pictures {
			if !r.hasLost(e, p) {
				left--
			}
		}
		if left < 0 || r.Blind {
			return e.Seq + 1
		}
	}
	return 0
}

func (r Request) hasLost(e *Entry, p pluginapi.Picture) bool {
	return p.Fleeting && (r.Glimpsed == 0 || e.Seq < r.Glimpsed)
}

// withPictures leaves an entry's message only the pictures that are sent, and a note
// for any other.
func (r Request) withPictures(e *Entry, m pluginapi.Message, firstShown int) pluginapi.Message {
	if m.Pictures = without(m.Pictures, func(p pluginapi.Picture) bool { return r.hasLost(e, p) }); len(m.Pictures) < len(e.Pictures) {
		m.Text = joinTexts(m.Text, "[a picture was shown here once, and is not kept]")
	}
	if len(m.Pictures) > 0 && (e.Seq < firstShown || r.Compaction.clips(e)) {
		m.Text, m.Pictures = joinTexts(m.Text, "[a picture is left out here]"), nil
	}
	return m
}

// loadPictures fills in the data of a request's pictures, which must have been committed.
func (t *turn) loadPictures(sent pluginapi.ModelRequest) (err error) {
	for _, m := range sent.Messages {
		for i := range m.Pictures {
			p := &m.Pictures[i]
			p.Needed = t.state.Entries[t.state.Turn.Start].holds(*p)
			if p.Fleeting {
				p.Data = t.fleeting[p.Hash]
			} else if p.Data, err = t.conversation.pictureData(*p); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *Entry) holds(p pluginapi.Picture) bool {
	return slices.ContainsFunc(e.Pictures, func(own pluginapi.Picture) bool { return own.Hash == p.Hash && own.Fleeting == p.Fleeting })
}

// pictureData reads one of the conversation's pictures from the log.
func (c *Conversation) pictureData(p pluginapi.Picture) ([]byte, error) {
	entries := c.State().Entries
	for i := len(entries) - 1; i >= 0 && !p.Fleeting; i-- {
		if entries[i].holds(p) {
			parts, err := c.log.Parts(entries[i].Seq)
			if err != nil {
				return nil, fmt.Errorf("a picture in the conversation cannot be read: %w", err)
			}
			return parts[p.Hash], nil
		}
	}
	return nil, errors.New("the conversation does not keep that picture")
}
