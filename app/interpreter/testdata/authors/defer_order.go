package main

import (
	"fmt"
)

type T struct{ n int }

func (t T) V() { fmt.Println("v", t.n) }

func (t *T) P() { fmt.Println("p", t.n) }

func main() {
	t := T{1}
	defer t.V()
	defer t.P()
	f := func(a ...int) { fmt.Println("f", a) }
	s := []int{1}
	defer f(s...)
	defer f(s[0])
	f = nil
	s[0] = 8
	t.n = 2
	m := map[int]int{1: 1}
	defer fmt.Println(m)
	defer delete(m, 1)
	for i := range 2 {
		defer func(j int) { fmt.Println(i, j) }(i * 2)
	}
}
