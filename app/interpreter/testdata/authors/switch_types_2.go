package main

import (
	"fmt"
)

type A int

type B int

type L []A

func (B) String() string { return "B" }

func main() {
	for _, v := range []any{1, A(1), B(1), new(B), L{1}, []A{1}, []int{1}, nil, func() {}, struct{}{}} {
		switch x := v.(type) {
		case int:
			fmt.Println("int", x)
		case A:
			fmt.Println("A", x+1)
		case fmt.Stringer:
			fmt.Println("str", x.String())
		case L, []int:
			fmt.Printf("multi %T\n", x)
		case nil:
			fmt.Println(x)
		case func():
			fmt.Println("func")
		default:
			fmt.Printf("%T\n", x)
		}
	}
}
