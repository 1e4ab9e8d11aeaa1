package main

import (
	"fmt"
)

func main() {
	a := make([]int, 2, 4)
	b := append(a, 1)
	c := append(a, 2)
	fmt.Println(a, b, c)
	d := append(a[:1:1], 7)
	d[0] = 5
	fmt.Println(a, d, a[:4])
	s := []int{1, 2, 3, 4, 5}
	fmt.Println(copy(s[1:], s), s)
	s = append(s[:1], s[3:]...)
	fmt.Println(s, s[:5])
	var n []int
	fmt.Println(n[:0] == nil, append(n, n...) == nil, append([]byte("a"), "bc"...))
	clear(s[1:])
	fmt.Println(s)
}
