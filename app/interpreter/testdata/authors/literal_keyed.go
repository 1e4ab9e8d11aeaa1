package main

import (
	"fmt"
)

type P struct{ X, Y int }

const (
	A = iota
	B
	C
)

func main() {
	a := [...]string{C: "c", A: "a", "b", 5: "f"}
	fmt.Printf("%q %T\n", a, a)
	m := map[P][]*P{{1, 2}: {{3, 4}, nil, {Y: 1}}}
	fmt.Println(*m[P{1, 2}][2], len(m[P{1, 2}]))
	fmt.Println([][2]map[string]P{{1: {"k": {X: 1}}}}, []int{'b' - 'a': 4, 5})
	p := &[]int{1}
	(*p)[0]++
	fmt.Println(p, *new(P{1, 2}), new([2]P)[1])
}
