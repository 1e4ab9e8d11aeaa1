package lore

import (
	"tomo/chat"
)

// Stand sets apart, up to a number of tokens, the entries that would be in every request, for
// the system message. Many cards keep most of a character in them, which is far more than
// the end of a request has room for. They still call up others.
func (b *Book) Stand(tokens int) {
	var standing []entry
	seen := map[string]bool{} // a card's book is often handed round as a file too
	for i := range b.entries {
		e := &b.entries[i]
		if cost := chat.Tokens(e.content); e.always() && !seen[e.content] && cost <= tokens {
			standing, tokens, seen[e.content] = append(standing, *e), tokens-cost, true
		}
		e.stands = e.always() && seen[e.content]
	}
	b.standing = inOrder(standing)
}

// Standing returns the entries that Stand has set apart, with their macros as they are written.
func (b *Book) Standing() string { return b.standing }

// always reports that an entry has no condition, and does not ask to be near the latest message.
func (e *entry) always() bool {
	return e.constant && !e.near && !e.onlyRecalled && e.chance >= 100 && e.group == "" && e.after <= 0 && e.every <= 1 && e.cooldown <= 0
}
