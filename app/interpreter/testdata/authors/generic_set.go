package main

import "fmt"

type Set[T comparable] map[T]struct{}

func Of[T comparable](v ...T) Set[T] {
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

type P struct{ X, Y int }

func main() {
	fmt.Println(Of(1, 2, 3).And(Of(2, 3, 4)))
	fmt.Println(Of(P{1, 2}, P{1, 2}))
	fmt.Println(len(Of[any](1, "1", 1.0, 1)))
	fmt.Printf("%T\n", Of(P{}))
}
