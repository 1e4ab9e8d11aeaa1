package main

import (
	"fmt"
	"sort"
)

type P struct {
	N string
	A int
}

type Ps []P

func (p Ps) Len() int { return len(p) }

func (p Ps) Swap(i, j int) { p[i], p[j] = p[j], p[i] }

type ByAge struct{ Ps }

func (b ByAge) Less(i, j int) bool { return b.Ps[i].A < b.Ps[j].A }

func main() {
	p := Ps{{"a", 3}, {"b", 1}, {"c", 3}, {"d", 2}}
	sort.Stable(ByAge{p})
	fmt.Println(p, sort.IsSorted(ByAge{p}))
	sort.Stable(sort.Reverse(ByAge{p}))
	fmt.Println(p)
	sort.Slice(p, func(i, j int) bool { return p[i].N > p[j].N })
	fmt.Println(p)
}
