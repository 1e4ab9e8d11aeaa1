package main

import (
	"fmt"
	"strconv"
)

type Res[T any] struct {
	V   T
	Err error
}

func Try[T any](v T, e error) Res[T] { return Res[T]{v, e} }

func Then[A, B any](r Res[A], f func(A) (B, error)) Res[B] {
	if r.Err != nil {
		return Res[B]{Err: r.Err}
	}
	return Try(f(r.V))
}

type IntRes = Res[int]

func main() {
	for _, s := range []string{"4", "x"} {
		var r IntRes = Try(strconv.Atoi(s))
		fmt.Printf("%+v\n", Then(r, func(n int) ([]bool, error) { return make([]bool, n), nil }))
	}
}
