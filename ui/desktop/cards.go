//go:build cgo

package desktop

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
)

// A card that has just appeared ignores clicks for this long, since they were
// meant for the one before it.
const cardSettling = 400 * time.Millisecond

// A card is a question or a notice above the character.
type card struct {
	key   string // a card replaces one with the same key
	rank  cardRank
	title string
	lines []string
	// extra, if it is set, makes what follows the lines. choose dismisses the card.
	extra   func(choose func(act func())) fyne.CanvasObject
	choices []choice // the last is the main one
}

// A cardRank orders cards, the most pressing first.
type cardRank int

const (
	rankApproval cardRank = iota
	rankWarning
	rankConsent
	rankOffer
)

// A choice is a button that dismisses its card.
type choice struct {
	label string
	act   func() // may be nil
}

// cards shows one card at a time.
type cards struct {
	pet *pet
	*cardView
	queue    []*card
	shown    *card
	since    time.Time       // when that appeared
	answered map[string]bool // by key
}

func newCards(p *pet) *cards {
	return &cards{pet: p, cardView: newCardView(func() { p.input.focus() }), answered: map[string]bool{}}
}

func (c *cards) add(fresh *card) {
	c.queue = append(slices.DeleteFunc(c.queue, func(old *card) bool { return old.key == fresh.key }), fresh)
	slices.SortStableFunc(c.queue, func(a, b *card) int { return int(a.rank - b.rank) })
	c.update()
}

// offer keeps the cards of a rank to those given, less any that have been answered.
func (c *cards) offer(rank cardRank, offers ...*card) {
	has := func(list []*card, key string) bool {
		return slices.ContainsFunc(list, func(other *card) bool { return other.key == key })
	}
	c.queue = slices.DeleteFunc(c.queue, func(old *card) bool { return old.rank == rank && !has(offers, old.key) })
	for _, offer := range offers {
		if !c.answered[offer.key] && !has(c.queue, offer.key) {
			c.add(offer)
		}
	}
	c.update()
}

func (c *cards) remove(key string) {
	c.queue = slices.DeleteFunc(c.queue, func(old *card) bool { return old.key == key })
	c.update()
}

func (c *cards) update() {
	var first *card
	if len(c.queue) > 0 {
		first = c.queue[0]
	}
	if first == c.shown {
		return
	}
	c.shown, c.since = first, time.Now()
	choose := func(act func()) { c.choose(first, act) }
	c.show(first, choose, c.pet.relayout)
	if first == nil {
		c.pet.showCardInChat(nil)
		return
	}
	// A large chat window may cover the character.
	twin := newCardView(func() { c.pet.chatting.window.composer.focus() })
	twin.fill(first, choose)
	twin.panel.Show()
	c.pet.showCardInChat(twin.panel)
}

// choose dismisses a card and does what was chosen, unless the card has only just appeared.
func (c *cards) choose(shown *card, act func()) {
	if shown != c.shown || time.Since(c.since) < cardSettling {
		return
	}
	if shown.rank >= rankConsent {
		c.answered[shown.key] = true
	}
	c.remove(shown.key)
	call(act)
}

// acknowledge dismisses a card that only tells something.
func (c *cards) acknowledge() {
	if shown := c.shown; shown != nil && len(shown.choices) == 1 && shown.choices[0].act == nil {
		c.choose(shown, nil)
	}
}
