package main

import "fmt"

func main() {
	a := make([]int, 2, 4)
	b := append(a, 1)
	c := append(a, 2)
	fmt.Println(a, b, c)
	d := append(b[:1:1], 9)
	d[0] = 4
	fmt.Println(b, d, a[:4])
	s := []int{1, 2, 3, 4}
	copy(s[1:], s)
	fmt.Println(s)
	p := (*[2]int)(s[2:])
	v := [2]int(s)
	p[0], v[0] = 7, 8
	fmt.Println(s, v)
	var n []int
	fmt.Println(n[:0] == nil, append(n, n...) == nil, append([]byte("a"), "é"...))
}
