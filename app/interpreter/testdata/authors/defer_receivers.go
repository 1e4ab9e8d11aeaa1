package main

import "fmt"

type T struct{ n int }

func (t T) V() { fmt.Println("v", t.n) }

func (t *T) P() { fmt.Println("p", t.n) }

func main() {
	t := T{1}
	m := map[int]int{1: 1, 2: 2}
	defer fmt.Println(m)
	k := 1
	defer delete(m, k)
	k = 2
	defer t.V()
	defer t.P()
	f := func() { fmt.Println("old") }
	defer f()
	f = func() { fmt.Println("new") }
	defer func() func() { fmt.Println("setup"); return f }()()
	t.n = 2
}
