package main

import (
	"fmt"
)

type G struct {
	A [2][2]int
	S []int
}

func mod(g G) G { g.A[0][0] = 9; g.S[0] = 9; return g }

func main() {
	g := G{S: []int{1}}
	h := mod(g)
	fmt.Println(g, h)
	r := g.A[1]
	r[0] = 4
	p := &g.A[1]
	s := p[:]
	s[1] = 5
	var i any = g.A
	g.A = [2][2]int{{1}, {2}}
	fmt.Println(r, *p, s, i)
	m := map[int][2]int{0: r}
	r[0]++
	c := make(chan [2]int, 1)
	c <- r
	r[0]++
	fmt.Println(m, <-c, r)
}
