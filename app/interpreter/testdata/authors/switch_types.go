package main

import (
	"fmt"
	"time"
)

type I int

type E struct{}

func (E) Error() string { return "E" }

func main() {
	for _, v := range []any{1, I(1), nil, E{}, &E{}, []I{1}, time.Second, func() {}, 'x'} {
		switch x := v.(type) {
		case int, rune:
			fmt.Printf("multi %T\n", x)
		case I:
			fmt.Println("I", x+1)
		case nil:
			fmt.Println("nil", x)
		case *E:
			fmt.Println("ptr")
		case error:
			fmt.Println("err", x)
		case fmt.Stringer:
			fmt.Println(x.String())
		case []int:
			fmt.Println("ints")
		default:
			fmt.Printf("%T\n", x)
		}
	}
}
