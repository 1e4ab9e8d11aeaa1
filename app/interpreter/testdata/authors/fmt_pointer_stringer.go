package main

import "fmt"

type P struct{ N int }

func (p *P) String() string { return "P" + fmt.Sprint(p.N) }

type Both struct{}

func (Both) String() string { return "str" }

func (Both) Error() string { return "err" }

type W struct {
	*P
	X int
}

func main() {
	p := P{1}
	fmt.Println(p, &p, []P{p}, []*P{&p, nil})
	fmt.Println(Both{}, fmt.Stringer(Both{}), W{&p, 2})
	fmt.Println(map[string]any{"a": &p, "b": Both{}})
}
