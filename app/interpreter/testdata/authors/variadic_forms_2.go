package main

import (
	"fmt"
)

func f(a ...any) { fmt.Println(len(a), a == nil, a) }

func g(p int, a ...int) {
	fmt.Println(p, a == nil, a)
	if len(a) > 0 {
		a[0] = 99
	}
}

func three() (int, int, int) { return 1, 2, 3 }

func main() {
	f()
	f(nil)
	f(nil...)
	s := []any{1, "a"}
	f(s)
	f(s...)
	f([]int{1})
	f(three())
	g(three())
	g(1)
	n := []int{5}
	g(0, n...)
	fmt.Println(n)
	h := g
	h(2)
	h(2, []int{}...)
}
