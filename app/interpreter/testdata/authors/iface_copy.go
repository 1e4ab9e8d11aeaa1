package main

import (
	"fmt"
)

type C struct{ n int }

func (c C) Bump() int { c.n++; return c.n }

type B interface{ Bump() int }

type Arr [2]int

func (a Arr) Bump() int { a[0]++; return a[0] }

type Fn func() int

func (f Fn) Bump() int { return f() + 1 }

func main() {
	c, a := C{1}, Arr{5}
	bs := []B{c, &c, a, &a, Fn(c.Bump), struct{ B }{c}}
	c.n, a[0] = 10, 50
	for _, b := range bs {
		fmt.Println(b.Bump(), b.Bump())
	}
	x := bs[0].(C)
	x.n = 99
	fmt.Println(bs[0], c, a)
}
