// Package slices is the standard package's generic functions, as source for plugins.
package slices

import (
	"cmp"
	"iter"
	"sort"
)

func IndexFunc[S ~[]E, E any](s S, match func(E) bool) int {
	for i, e := range s {
		if match(e) {
			return i
		}
	}
	return -1
}

func Index[S ~[]E, E comparable](s S, v E) int {
	for i := range s {
		if s[i] == v {
			return i
		}
	}
	return -1
}

func Contains[S ~[]E, E comparable](s S, v E) bool             { return Index(s, v) >= 0 }
func ContainsFunc[S ~[]E, E any](s S, match func(E) bool) bool { return IndexFunc(s, match) >= 0 }

func Equal[S ~[]E, E comparable](a, b S) bool {
	return EqualFunc(a, b, func(x, y E) bool { return x == y })
}

func EqualFunc[A ~[]X, B ~[]Y, X, Y any](a A, b B, same func(X, Y) bool) bool {
	equal := len(a) == len(b)
	for i := 0; equal && i < len(a); i++ {
		equal = same(a[i], b[i])
	}
	return equal
}

func Compare[S ~[]E, E cmp.Ordered](a, b S) int { return CompareFunc(a, b, cmp.Compare[E]) }

func CompareFunc[A ~[]X, B ~[]Y, X, Y any](a A, b B, compare func(X, Y) int) int {
	for i := range min(len(a), len(b)) {
		if order := compare(a[i], b[i]); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(a), len(b))
}

func Replace[S ~[]E, E any](s S, i, j int, with ...E) S {
	_ = s[i:j:len(s)]
	result := append(s[:i], append(append([]E(nil), with...), s[j:]...)...)
	if len(result) < len(s) {
		clear(s[len(result):])
	}
	return result
}

func Insert[S ~[]E, E any](s S, i int, v ...E) S { return Replace(s, i, i, v...) }
func Delete[S ~[]E, E any](s S, i, j int) S      { return Replace(s, i, j) }

func keep[S ~[]E, E any](s S, wanted func(i int) bool) S {
	n := 0
	for i := range s {
		if wanted(i) {
			s[n] = s[i]
			n++
		}
	}
	clear(s[n:])
	return s[:n]
}

func DeleteFunc[S ~[]E, E any](s S, drop func(E) bool) S {
	return keep(s, func(i int) bool { return !drop(s[i]) })
}

func Compact[S ~[]E, E comparable](s S) S { return CompactFunc(s, func(x, y E) bool { return x == y }) }

func CompactFunc[S ~[]E, E any](s S, same func(E, E) bool) S {
	return keep(s, func(i int) bool { return i == 0 || !same(s[i], s[i-1]) })
}

func Clone[S ~[]E, E any](s S) S {
	if s == nil {
		return nil
	}
	return append(S{}, s...)
}

func Clip[S ~[]E, E any](s S) S { return s[:len(s):len(s)] }

func Grow[S ~[]E, E any](s S, n int) S {
	if n < 0 {
		panic("cannot be negative")
	}
	return append(s[:cap(s)], make([]E, max(0, len(s)+n-cap(s)))...)[:len(s)]
}

func Reverse[S ~[]E, E any](s S) {
	for i := range len(s) / 2 {
		s[i], s[len(s)-1-i] = s[len(s)-1-i], s[i]
	}
}

func Concat[S ~[]E, E any](parts ...S) (whole S) {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	whole = Grow(whole, size)
	for _, part := range parts {
		whole = append(whole, part...)
	}
	return whole
}

func Repeat[S ~[]E, E any](s S, count int) S {
	if count < 0 {
		panic("cannot be negative")
	}
	whole := make(S, 0, len(s)*count)
	for range count {
		whole = append(whole, s...)
	}
	return whole
}

func Sort[S ~[]E, E cmp.Ordered](s S) {
	sort.Slice(s, func(i, j int) bool { return cmp.Less(s[i], s[j]) })
}

func SortFunc[S ~[]E, E any](s S, compare func(a, b E) int) {
	sort.Slice(s, func(i, j int) bool { return compare(s[i], s[j]) < 0 })
}

func SortStableFunc[S ~[]E, E any](s S, compare func(a, b E) int) {
	sort.SliceStable(s, func(i, j int) bool { return compare(s[i], s[j]) < 0 })
}

func IsSorted[S ~[]E, E cmp.Ordered](s S) bool { return IsSortedFunc(s, cmp.Compare[E]) }

func IsSortedFunc[S ~[]E, E any](s S, compare func(a, b E) int) bool {
	return sort.SliceIsSorted(s, func(i, j int) bool { return compare(s[i], s[j]) < 0 })
}

func fold[S ~[]E, E any](name string, s S, pick func(best, next E) E) E {
	if len(s) == 0 {
		panic("slices." + name + ": empty list")
	}
	best := s[0]
	for _, next := range s[1:] {
		best = pick(best, next)
	}
	return best
}

func Min[S ~[]E, E cmp.Ordered](s S) E { return fold("Min", s, func(a, b E) E { return min(a, b) }) }
func Max[S ~[]E, E cmp.Ordered](s S) E { return fold("Max", s, func(a, b E) E { return max(a, b) }) }

func MinFunc[S ~[]E, E any](s S, compare func(a, b E) int) E {
	return fold("MinFunc", s, func(best, next E) E {
		if compare(next, best) < 0 {
			return next
		}
		return best
	})
}

func MaxFunc[S ~[]E, E any](s S, compare func(a, b E) int) E {
	return fold("MaxFunc", s, func(best, next E) E {
		if compare(next, best) > 0 {
			return next
		}
		return best
	})
}

func BinarySearch[S ~[]E, E cmp.Ordered](s S, target E) (int, bool) {
	return BinarySearchFunc(s, target, cmp.Compare[E])
}

func BinarySearchFunc[S ~[]E, E, T any](s S, target T, compare func(E, T) int) (int, bool) {
	at := sort.Search(len(s), func(i int) bool { return compare(s[i], target) >= 0 })
	return at, at < len(s) && compare(s[at], target) == 0
}

func All[S ~[]E, E any](s S) iter.Seq2[int, E] {
	return func(yield func(int, E) bool) {
		for i := 0; i < len(s) && yield(i, s[i]); {
			i++
		}
	}
}

func Backward[S ~[]E, E any](s S) iter.Seq2[int, E] {
	return func(yield func(int, E) bool) {
		for i := len(s) - 1; i >= 0 && yield(i, s[i]); {
			i--
		}
	}
}

func Values[S ~[]E, E any](s S) iter.Seq[E] {
	return func(yield func(E) bool) { IndexFunc(s, func(e E) bool { return !yield(e) }) }
}

func Chunk[S ~[]E, E any](s S, n int) iter.Seq[S] {
	if n < 1 {
		panic("cannot be less than 1")
	}
	return func(yield func(S) bool) {
		for i := 0; i < len(s) && yield(Clip(s[i:min(i+n, len(s))])); {
			i += n
		}
	}
}

func AppendSeq[S ~[]E, E any](s S, seq iter.Seq[E]) S {
	for e := range seq {
		s = append(s, e)
	}
	return s
}

func Collect[E any](seq iter.Seq[E]) []E { return AppendSeq([]E(nil), seq) }

func Sorted[E cmp.Ordered](seq iter.Seq[E]) []E { return SortedFunc(seq, cmp.Compare[E]) }

func SortedFunc[E any](seq iter.Seq[E], compare func(E, E) int) []E {
	s := Collect(seq)
	SortFunc(s, compare)
	return s
}

func SortedStableFunc[E any](seq iter.Seq[E], compare func(E, E) int) []E {
	s := Collect(seq)
	SortStableFunc(s, compare)
	return s
}
