package main

import "fmt"

type A struct{ X int }

func (A) Who() string { return "A" }

type B struct{ A }

type C struct{ X string }

func (C) Who() string { return "C" }

type D struct {
	B
	C
}

type Amb struct {
	A
	C
}

type Def A

func main() {
	d := D{B{A{1}}, C{"c"}}
	fmt.Println(d.X, d.B.X, d.Who())
	for _, v := range []any{d, Amb{}, Def{}, struct{ A }{}} {
		if w, ok := v.(interface{ Who() string }); ok {
			fmt.Println(w.Who())
		} else {
			fmt.Println("none")
		}
	}
}
