package main

import (
	"fmt"
)

type N struct {
	v    int
	next *N
}

func main() {
	var h *N
	for _, v := range []int{3, 1, 2} {
		p := &h
		for *p != nil && (*p).v < v {
			p = &(*p).next
		}
		*p = &N{v, *p}
	}
	for n := h; n != nil; n = n.next {
		fmt.Println(n.v)
	}
	a, b := &N{v: 1}, &N{v: 2}
	*a, *b = *b, *a
	fmt.Println(*a, *b)
	c := *a
	a.v++
	pp := &a
	(**pp).v *= 3
	fmt.Println(c.v, a.v, &*a == a)
	s := []N{{v: 1}}
	q := &s[0]
	s = append(s, N{})
	q.v = 8
	fmt.Println(s)
}
