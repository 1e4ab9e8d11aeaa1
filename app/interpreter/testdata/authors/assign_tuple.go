package main

import (
	"fmt"
)

type N struct {
	v    int
	next *N
}

func two() (int, string) { return 4, "s" }

func main() {
	s := []int{0, 1, 2}
	i := 0
	i, s[i] = 1, 9
	fmt.Println(i, s)
	s[0], s[0] = 1, 2
	s[i], i, s[2] = s[2], 2, s[i]
	fmt.Println(s, i)
	h := &N{1, &N{2, &N{3, nil}}}
	var r *N
	for h != nil {
		h.next, r, h = r, h, h.next
	}
	fmt.Println(r.v, r.next.v, r.next.next.v)
	m := map[string]int{}
	var a any
	m["k"], a = two()
	m["k"], m["j"] = m["j"], m["k"]
	fmt.Println(m, a)
}
