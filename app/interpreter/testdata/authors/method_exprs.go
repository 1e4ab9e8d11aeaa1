package main

import "fmt"

type C struct{ n int }

func (c C) Get() int { return c.n }

func (c *C) Add(d ...int) { c.n += len(d) }

type W struct{ *C }

type G interface{ Get() int }

func main() {
	c := C{1}
	g, add := c.Get, c.Add
	add(1, 2)
	(*C).Add(&c, 1)
	fmt.Println(g(), C.Get(c), (*C).Get(&c), G.Get(c), W.Get(W{&c}))
	var i G = &c
	h := i.Get
	i = C{}
	add(0)
	fmt.Println(h(), i.Get())
	fmt.Printf("%T %T\n", add, (*C).Add)
}
