package main

import (
	"fmt"
	"maps"
	"slices"
)

type Inv map[string]int

func (v Inv) Total() (n int) {
	for c := range maps.Values(v) {
		n += c
	}
	return
}

func main() {
	a := Inv{"x": 1, "y": 2}
	b := maps.Clone(a)
	b["z"] += 5
	fmt.Println(a.Total(), b.Total(), maps.Equal(a, b))
	maps.DeleteFunc(b, func(_ string, n int) bool { return n < 2 })
	maps.Copy(a, b)
	fmt.Printf("%#v %v\n", a, b)
	fmt.Println(maps.Collect(slices.All([]string{"p", "q"})))
	clear(a)
	fmt.Println(a, a == nil)
}
