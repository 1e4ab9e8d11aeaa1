package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

type Set[T cmp.Ordered] map[T]struct{}

func Of[T cmp.Ordered](v ...T) Set[T] {
	s := Set[T]{}
	for _, x := range v {
		s[x] = struct{}{}
	}
	return s
}

func (s Set[T]) And(o Set[T]) Set[T] {
	r := Of[T]()
	for k := range s {
		if _, ok := o[k]; ok {
			r[k] = struct{}{}
		}
	}
	return r
}

func (s Set[T]) String() string { return fmt.Sprint(slices.Sorted(maps.Keys(s))) }

type Tag string

func main() {
	fmt.Println(Of(1, 2, 3).And(Of(3, 2, 8)), Of[Tag]("b", "a"), Of(1, 2.5))
	fmt.Printf("%T\n", Of(Tag("x")))
}
