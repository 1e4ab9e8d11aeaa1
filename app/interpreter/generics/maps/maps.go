// Package maps is the standard package's generic functions, as source for plugins.
package maps

import "iter"

func All[M ~map[K]V, K comparable, V any](m M) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for k, v := range m {
			if !yield(k, v) {
				return
			}
		}
	}
}

func Keys[M ~map[K]V, K comparable, V any](m M) iter.Seq[K] {
	return func(yield func(K) bool) { All(m)(func(k K, _ V) bool { return yield(k) }) }
}

func Values[M ~map[K]V, K comparable, V any](m M) iter.Seq[V] {
	return func(yield func(V) bool) { All(m)(func(_ K, v V) bool { return yield(v) }) }
}

func Insert[M ~map[K]V, K comparable, V any](m M, seq iter.Seq2[K, V]) {
	for k, v := range seq {
		m[k] = v
	}
}

func Collect[K comparable, V any](seq iter.Seq2[K, V]) map[K]V {
	m := map[K]V{}
	Insert(m, seq)
	return m
}

func Copy[To ~map[K]V, From ~map[K]V, K comparable, V any](to To, from From) { Insert(to, All(from)) }

func Clone[M ~map[K]V, K comparable, V any](m M) M {
	if m == nil {
		return nil
	}
	return Collect(All(m))
}

func DeleteFunc[M ~map[K]V, K comparable, V any](m M, drop func(K, V) bool) {
	for k, v := range m {
		if drop(k, v) {
			delete(m, k)
		}
	}
}

func Equal[A, B ~map[K]V, K, V comparable](a A, b B) bool {
	return EqualFunc(a, b, func(x, y V) bool { return x == y })
}

func EqualFunc[A ~map[K]X, B ~map[K]Y, K comparable, X, Y any](a A, b B, same func(X, Y) bool) bool {
	for k, x := range a {
		if y, ok := b[k]; len(a) != len(b) || !ok || !same(x, y) {
			return false
		}
	}
	return len(a) == len(b)
}
