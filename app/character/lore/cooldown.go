package lore

// rests reports that an entry has been sent too lately to be sent again. No record is kept
// of that: the requests so far, one to every two messages, are gone through again, so a
// conversation that is retried or edited comes out right.
func (r *recall) rests(e *entry) bool {
	if e.cooldown <= 0 {
		return false
	}
	cycle := min(e.sticky+e.cooldown, MaxDepth)
	// Starting at a whole number of cycles keeps the beat of an entry that always matches.
	beat := cycle + cycle%2
	first := max(0, r.Messages-MaxDepth) / beat * beat
	sent := -cycle
	for at := first + 2 - r.Messages%2; at < r.Messages; at += 2 {
		if at-sent >= cycle && e.due(at) && (e.constant || e.matches(r.window(r.Messages-at, e.depth))) {
			sent = at
		}
	}
	return r.Messages-sent >= e.sticky && r.Messages-sent < cycle
}
