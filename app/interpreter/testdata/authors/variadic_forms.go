package main

import "fmt"

func f(x ...any) { fmt.Println(len(x), x == nil, x) }

func z(x ...int) {
	if len(x) > 0 {
		x[0] = 0
	}
}

func two() (int, string) { return 1, "a" }

func main() {
	f()
	f(nil)
	f(nil...)
	f(two())
	s := []any{1, 2}
	f(s)
	f(s...)
	f([]int{1})
	n := []int{5, 6}
	z(n[0], n[1])
	fmt.Println(n)
	z(n...)
	fmt.Println(n)
	defer f()
	defer f(s...)
	s[0] = 9
}
