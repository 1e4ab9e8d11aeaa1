package main

import (
	"fmt"
	"unicode"
)

func Group[S ~[]E, E any, K comparable](s S, f func(E) K) map[K]S {
	m := map[K]S{}
	for _, e := range s {
		m[f(e)] = append(m[f(e)], e)
	}
	return m
}

type Note struct {
	Tag string
	N   int
}

func (n Note) Odd() bool { return n.N&1 == 1 }

func main() {
	ns := []Note{{"a", 1}, {"b", 2}, {"a", 3}}
	fmt.Println(Group(ns, Note.Odd))
	fmt.Println(Group(ns, func(n Note) string { return n.Tag }))
	fmt.Println(Group([]rune("aB"), unicode.IsUpper))
}
