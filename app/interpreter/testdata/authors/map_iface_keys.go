package main

import "fmt"

type A int

type B int

type P struct{ X any }

type Q struct{ X any }

func main() {
	m := map[any]int{}
	for _, k := range []any{1, A(1), B(1), A(1), P{1}, Q{1}, P{A(1)}, P{1}, [1]A{1}, nil} {
		m[k]++
		fmt.Println(len(m), m[k])
	}
	defer func() { fmt.Println(recover()) }()
	m[P{[]int{}}] = 1
}
