package main

import (
	"cmp"
	"fmt"
	"iter"
)

type Tree[K cmp.Ordered] struct {
	l, r *Tree[K]
	k    K
}

func (t *Tree[K]) Add(k K) *Tree[K] {
	switch {
	case t == nil:
		return &Tree[K]{k: k}
	case k < t.k:
		t.l = t.l.Add(k)
	default:
		t.r = t.r.Add(k)
	}
	return t
}

func (t *Tree[K]) walk(y func(K) bool) bool { return t == nil || t.l.walk(y) && y(t.k) && t.r.walk(y) }

func (t *Tree[K]) All() iter.Seq[K] { return func(y func(K) bool) { t.walk(y) } }

func main() {
	var t *Tree[rune]
	for _, r := range "tomodachi" {
		t = t.Add(r)
	}
	for k := range t.All() {
		if k > 'm' {
			break
		}
		fmt.Println(string(k))
	}
}
