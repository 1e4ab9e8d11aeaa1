// Package iter is the standard package's generic functions, as source for plugins.
package iter

import "iter"

func Pull[V any](seq iter.Seq[V]) (next func() (V, bool), stop func()) {
	resume, items := make(chan bool), make(chan V)
	var fault any
	var ended bool
	go func() {
		defer close(items)
		defer func() { fault = recover() }()
		if <-resume {
			seq(func(v V) bool {
				items <- v
				return <-resume
			})
		}
	}()
	step := func(more bool) (v V, ok bool) {
		if !ended {
			resume <- more
			v, ok = <-items
			if ended = !ok; fault != nil {
				panic(fault)
			}
		}
		return v, ok
	}
	return func() (V, bool) { return step(true) }, func() { step(false) }
}

func Pull2[K, V any](seq iter.Seq2[K, V]) (next func() (K, V, bool), stop func()) {
	type pair struct {
		k K
		v V
	}
	one, stop := Pull(func(yield func(pair) bool) { seq(func(k K, v V) bool { return yield(pair{k, v}) }) })
	return func() (K, V, bool) {
		p, ok := one()
		return p.k, p.v, ok
	}, stop
}
