package main

import (
	"fmt"
)

type B bool

func main() {
	m := map[string]*int{"a": new(1), "n": nil}
	var ok B
	var p *int
	for _, k := range []string{"a", "x", "n"} {
		p, ok = m[k]
		fmt.Println(p == nil, ok)
	}
	var v, o any
	v, o = any(3).(string)
	fmt.Printf("%q %v\n", v, o)
	var s struct {
		n  int
		ok bool
	}
	for _, x := range []any{4, "s"} {
		s.n, s.ok = (x.(int))
		fmt.Println(s)
	}
	var nm map[int][2]int
	var e, has = nm[1]
	delete(nm, 1)
	fmt.Println(e, has)
}
