package main

import (
	"fmt"
)

type P struct{ n int }

func main() {
	m := map[int]P{1: {1}, 2: {2}, 3: {3}}
	for k, v := range m {
		v.n *= 10
		if k == 2 {
			m[k] = v
		}
	}
	fmt.Println(m)
	n := 0
	for range m {
		n++
		clear(m)
	}
	fmt.Println(n, m)
	mm := map[[2]int]map[bool]*P{}
	k := [2]int{1, 2}
	mm[k] = map[bool]*P{true: {}}
	mm[k][1 < 2].n++
	k[0] = 5
	fmt.Println(mm[k] == nil, mm[k][true] == nil, *mm[[2]int{1, 2}][true])
	s := map[int]string{}
	s[1] += "a"
	s[1] += s[1]
	fmt.Println(s)
}
