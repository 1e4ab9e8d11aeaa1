package main

import (
	"fmt"
)

var n int

func t() int { n++; fmt.Println("t", n); return n }

func b(v bool) bool { fmt.Println("b", v); return v }

type P struct{ A, B int }

func main() {
	fmt.Println(P{B: t(), A: t()}, []int{2: t(), 0: t()})
	m := map[int]int{}
	m[t()] += t()
	m[t()]++
	fmt.Println(m)
	fmt.Println(b(false) && b(true) || b(true) && !b(false))
	x := b(true) || b(false)
	x = !x == x
	fmt.Println(x, t()-t()*t())
}
