package main

import (
	"fmt"
)

type Num interface{ ~int8 | ~float64 }

type Sm int8

func Avg[S ~[]E, E Num](s S) (t E) {
	for _, v := range s {
		t += v
	}
	return t / E(len(s))
}

type C struct{ n int }

func (c *C) Init() { c.n = 7 }

func Make[T any, P interface {
	*T
	Init()
}]() T {
	var v T
	P(&v).Init()
	return v
}

type Pair[A, B any] struct {
	A A
	B B
}

type SP[B any] = Pair[string, B]

func main() {
	fmt.Println(Avg([]Sm{100, 100}), Avg([]float64{1, 2}), Make[C]())
	var f func([]Sm) Sm = Avg
	fmt.Printf("%T %#v\n", f([]Sm{1}), SP[Sm]{"a", 1})
}
