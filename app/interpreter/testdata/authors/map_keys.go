package main

import (
	"fmt"
	"math"
)

type A int

type K struct {
	S string
	V any
}

func main() {
	m := map[any]int{}
	for i, k := range []any{1, A(1), int8(1), 1.0, K{"a", 1}, K{"a", A(1)}, K{"a", 1}, [1]A{1}, [1]int{1}, nil} {
		m[k] += i + 1
		fmt.Println(len(m), m[k])
	}
	f := map[float64]int{}
	f[math.NaN()]++
	f[math.NaN()]++
	fmt.Println(len(f), f[math.NaN()])
	clear(f)
	fmt.Println(len(f))
	g := map[K][]int{{S: "x"}: {1}}
	g[K{S: "x"}][0]++
	fmt.Println(g)
}
