package main

import (
	"fmt"
)

type A struct{ X int }

func (A) Who() string { return "A" }

func (a A) Hi() string { return "hi " + a.Who() }

func (a *A) Set(n int) { a.X = n }

type B struct {
	*A
	Y int
}

func (B) Who() string { return "B" }

type C struct {
	B
	X string
}

func main() {
	c := C{B{&A{1}, 2}, "x"}
	d := c
	d.Set(5)
	d.Y++
	fmt.Println(c.X, c.A.X, c.Y, c.Who(), c.Hi(), c.A.Who())
	type S interface{ Set(int) }
	for _, v := range []any{c, A{}, &A{}, struct{ A }{}, &struct{ A }{}} {
		_, ok := v.(S)
		fmt.Println(ok)
	}
}
