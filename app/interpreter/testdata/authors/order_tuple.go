package main

import "fmt"

type N struct {
	v    int
	next *N
}

func main() {
	i, a := 0, []int{5, 6, 7}
	i, a[i] = 2, 9
	fmt.Println(i, a)
	a[0], a[0] = 1, 2
	fmt.Println(a)
	h := &N{1, &N{2, &N{3, nil}}}
	var p *N
	for h != nil {
		h.next, p, h = p, h, h.next
	}
	for ; p != nil; p = p.next {
		fmt.Println(p.v)
	}
	s := N{v: 1}
	s = N{s.v + 1, &N{v: s.v}}
	fmt.Println(s.v, s.next.v)
}
