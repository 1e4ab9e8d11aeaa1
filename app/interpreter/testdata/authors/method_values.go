package main

import (
	"fmt"
)

type T struct{ n int }

func (t T) Get() int { return t.n }

func (t *T) Add(d int) { t.n += d }

type G interface{ Get() int }

type O struct{ *T }

func main() {
	t := T{1}
	g, a := t.Get, t.Add
	a(2)
	fmt.Println(g(), t.Get())
	(*T).Add(&t, 3)
	fmt.Println(T.Get(t), (*T).Get(&t), G.Get(t), O.Get(O{&t}))
	var i G = &t
	h := i.Get
	t.n = 50
	i = T{}
	fmt.Println(h(), i.Get())
	fmt.Printf("%T %T\n", T.Get, a)
}
