package main

import (
	"fmt"
)

type L struct{ next *L }

func (l *L) Len() int {
	if l == nil {
		return 0
	}
	return 1 + l.next.Len()
}

func (l L) Val() int { return 1 }

type S []int

func (s *S) Push(v ...int) { *s = append(*s, v...) }

func try(f func()) { defer func() { fmt.Println("panic", recover() != nil) }(); f() }

func main() {
	var l *L
	f := l.Len
	l = &L{&L{}}
	fmt.Println(f(), l.Len())
	l = nil
	try(func() { g := l.Val; fmt.Println("bound"); g() })
	try(func() { var i interface{ Len() int } = l; fmt.Println(i.Len()) })
	var s S
	p := s.Push
	p(1, 2)
	p()
	(*S).Push(&s, s...)
	fmt.Println(s)
}
