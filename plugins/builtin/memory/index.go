package memory

import (
	"cmp"
	"math"
	"slices"

	"tomo/plugins/builtin/internal/excerpt"
)

const (
	maxQuery = 4000 // characters of a message that are looked up
	// shortQuery is the number of words up to which one of them in common is enough.
	shortQuery = 6
)

// An index holds the terms of all facts end to end. Reading through it takes less than
// a millisecond, and it is far quicker to build, and smaller, than lists by term.
type index struct {
	terms []term
	ends  []int32 // of each fact's terms
}

func newIndex(d *document) *index {
	x := &index{terms: make([]term, 0, len(d.text)/8), ends: make([]int32, len(d.facts))}
	for i, f := range d.facts {
		start := len(x.terms)
		x.terms = appendTerms(x.terms, f.topic)
		for j := start; j < len(x.terms); j++ {
			x.terms[j] |= inTopic
		}
		x.terms = appendTerms(x.terms, f.text)
		x.ends[i] = int32(len(x.terms))
	}
	return x
}

// A hit is a fact's place in its document, with how well it matches.
type hit struct {
	place int32
	score float64
}

// best sorts hits, the later fact first among equals, and keeps so many.
func best(hits []hit, limit int) []hit {
	order := func(a, b hit) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.place, a.place)) }
	if len(hits) <= limit {
		slices.SortFunc(hits, order)
		return hits
	}
	top := make([]hit, 0, limit+1)
	for _, h := range hits {
		if len(top) < limit || order(h, top[limit-1]) < 0 {
			at, _ := slices.BinarySearchFunc(top, h, order)
			top = slices.Insert(top, at, h)
			top = top[:min(len(top), limit)]
		}
	}
	return top
}

// A standard is how good a match must be.
type standard bool

const (
	anyMatch   standard = false // for someone who is searching
	clearMatch standard = true  // for bringing a fact up unasked
)

// wanted returns the sorted terms to look for, and about how many words a query has.
// A Chinese character counts as a word where it stands alone on at least one side.
func wanted(query string) (terms []term, words float64) {
	for _, t := range appendTerms(nil, excerpt.Line(query, maxQuery)) {
		switch {
		case t&embedded != 0:
			terms, words = append(terms, t^embedded|lone), words-0.5 // its pair counts for one
		case t&lone != 0:
			terms, words = append(terms, t, t^lone|embedded), words+1
		case t&weak != 0:
			terms, words = append(terms, t), words+0.25
		default:
			terms, words = append(terms, t), words+1
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms), words
}

// A match is a term of the query in a fact.
type match struct {
	place, term int32
	count       int16 // the topic's count double
	inTopic     bool
}

// scan returns the matches in the order of the facts, and how many facts have each term.
func (x *index) scan(terms []term) (matches []match, spread []int) {
	var sieve [1 << 12]bool
	for _, t := range terms {
		sieve[t>>20] = true
	}
	spread = make([]int, len(terms))
	var start int32
	for place, end := range x.ends {
		first := len(matches)
		for _, t := range x.terms[start:end] {
			if !sieve[t>>20] {
				continue
			}
			which, found := slices.BinarySearch(terms, t&^inTopic)
			if !found {
				continue
			}
			if i := slices.IndexFunc(matches[first:], func(m match) bool { return int(m.term) == which }); i >= 0 {
				matches[first+i].count = min(matches[first+i].count+1, 100)
			} else {
				matches = append(matches, match{int32(place), int32(which), 1 + int16(t&inTopic), t&inTopic != 0})
				spread[which]++
			}
		}
		start = end
	}
	return matches, spread
}

// search ranks by BM25. Its scores mean nothing on their own, so a clear match is one
// with enough evidence: a word in common for a short query and two for a long one, where
// a word of the topic counts double, and a weak or widespread one half.
func (x *index) search(query string, need standard, limit int) []hit {
	const k1, b = 1.2, 0.5
	terms, words := wanted(query)
	matches, spread := x.scan(terms)
	total, needed := float64(len(x.ends)), 1.0
	if words > shortQuery {
		needed = 2
	}
	rarity, worth := make([]float64, len(terms)), make([]float64, len(terms))
	for i, t := range terms {
		n := float64(spread[i])
		if worth[i] = 1; t&embedded != 0 {
			worth[i] = 0.2
		} else if t&weak != 0 {
			worth[i] = 0.5
		}
		if rarity[i] = worth[i] * math.Log(1+(total-n+0.5)/(n+0.5)); n > max(10, total/20) {
			worth[i] /= 2
		}
	}

	var hits []hit
	for len(matches) > 0 {
		h, evidence := hit{place: matches[0].place}, 0.0
		length := x.ends[h.place]
		if h.place > 0 {
			length -= x.ends[h.place-1]
		}
		damping := k1 * (1 - b + b*float64(length)*total/float64(len(x.terms)))
		for ; len(matches) > 0 && matches[0].place == h.place; matches = matches[1:] {
			m := matches[0]
			h.score += rarity[m.term] * float64(m.count) / (float64(m.count) + damping)
			if evidence += worth[m.term]; m.inTopic {
				evidence += worth[m.term]
			}
		}
		if need == anyMatch || evidence >= needed {
			hits = append(hits, h)
		}
	}
	hits = best(hits, limit)
	return slices.DeleteFunc(slices.Clone(hits), func(h hit) bool { return need == clearMatch && h.score < hits[0].score/3 })
}
