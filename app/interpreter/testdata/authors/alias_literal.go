package main

import (
	"fmt"
)

type P struct{ X, Y int }

func main() {
	p := P{1, 2}
	q := &p
	p = P{p.Y, p.X}
	fmt.Println(p, *q)
	*q = P{X: q.Y}
	fmt.Println(p)
	a := [3]int{1, 2, 3}
	a = [3]int{a[2], a[0], a[1]}
	fmt.Println(a)
	var ps []*P
	for i := range 3 {
		var v P
		v.X += i
		ps = append(ps, &v)
	}
	fmt.Println(*ps[0], *ps[1], *ps[2])
	x := &p.X
	p = P{}
	*x = 7
	fmt.Println(p)
}
