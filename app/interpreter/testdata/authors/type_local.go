package main

import (
	"fmt"
)

func a() any { type T struct{ X int }; return T{1} }

func b() any { type T struct{ X int }; return T{1} }

func g[E any]() any { type L struct{}; return L{} }

type U struct{ X int }

func (U) M() {}

type V U

type W = U

func main() {
	fmt.Println(a() == a(), a() == b(), g[int]() == g[int](), g[int]() == g[bool]())
	for _, v := range []any{U{}, V{}, W{}, struct{ X int }{}} {
		_, m := v.(interface{ M() })
		_, u := v.(U)
		fmt.Printf("%T %v %v\n", v, m, u)
	}
}
