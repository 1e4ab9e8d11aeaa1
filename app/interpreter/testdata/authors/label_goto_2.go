package main

import (
	"fmt"
)

func main() {
	i := 0
	var ps []*int
again:
	v := i
	ps = append(ps, &v)
	if i++; i < 3 {
		goto again
	}
	fmt.Println(*ps[0], *ps[1], *ps[2])
outer:
	for a := range 4 {
		for b := range 4 {
			switch {
			case b == 1:
				break
			case b > a:
				continue outer
			case a == 3:
				break outer
			}
			fmt.Println(a, b)
		}
	}
sw:
	switch {
	default:
		for {
			select {
			default:
				break sw
			}
		}
	}
	fmt.Println("end")
}
