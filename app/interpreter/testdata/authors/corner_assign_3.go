package main

import (
	"fmt"
)

func main() {
	i := 0
	a := []int{1, 2, 3}
	i, a[i] = 1, 9
	fmt.Println(i, a)
	a[0], a[0] = 4, 5
	fmt.Println(a)
	for i, a[i] = range []int{7, 8} {
	}
	fmt.Println(i, a)
	type N struct {
		v int
		n *N
	}
	p := &N{1, &N{2, nil}}
	q := p
	p, p.v = p.n, 8
	fmt.Println(p.v, q.v)
}
