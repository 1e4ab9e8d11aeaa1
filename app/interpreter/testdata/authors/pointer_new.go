package main

import "fmt"

type T struct {
	a [2]int
	p **int
}

func mk(n int) *int { n++; return &n }

func main() {
	x := 1
	p := new(x)
	*p++
	fmt.Println(x, *p)
	t := new(T{p: &p})
	**t.p *= 5
	fmt.Println(*p)
	*t.p = &t.a[1]
	*p = 4
	fmt.Println(t.a)
	a, b := mk(1), mk(5)
	*a, *b = *b, *a
	fmt.Println(*a, *b, a == b)
	*t = T{}
	fmt.Println(*p)
	fmt.Printf("%T\n", new(1.5))
}
