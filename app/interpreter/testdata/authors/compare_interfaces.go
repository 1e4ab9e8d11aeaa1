package main

import (
	"fmt"
	"slices"
)

type S interface{ M() }

type A struct{ n int }

type B struct{ n int }

func (A) M() {}

func (B) M() {}

func main() {
	var x, y S = A{1}, A{1}
	fmt.Println(x == y, x == A{1}, x == S(B{1}), any(x) == any(A{1}))
	p := &A{1}
	x, y = p, &A{1}
	fmt.Println(x == y, x == S(p))
	fmt.Println([2]S{A{}, nil} == [2]S{A{}}, slices.Index([]S{B{2}, A{2}}, S(A{2})))
}
