package main

import (
	"cmp"
	"fmt"
	"iter"
	"strings"
)

type Tree[K cmp.Ordered, V any] struct {
	l, r *Tree[K, V]
	k    K
	v    V
}

func (t *Tree[K, V]) Put(k K, v V) *Tree[K, V] {
	switch {
	case t == nil:
		return &Tree[K, V]{k: k, v: v}
	case k < t.k:
		t.l = t.l.Put(k, v)
	case k > t.k:
		t.r = t.r.Put(k, v)
	default:
		t.v = v
	}
	return t
}

func (t *Tree[K, V]) All() iter.Seq2[K, V] {
	return func(y func(K, V) bool) {
		if t == nil {
			return
		}
		for k, v := range t.l.All() {
			if !y(k, v) {
				return
			}
		}
		if y(t.k, t.v) {
			t.r.All()(y)
		}
	}
}

func main() {
	var t *Tree[string, int]
	for i, w := range strings.Fields("m c x a c z") {
		t = t.Put(w, i)
	}
	for k, v := range t.All() {
		fmt.Println(k, v)
		if k == "x" {
			break
		}
	}
}
