package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

type Task struct {
	N string
	P int
}

func main() {
	ts := []Task{{"c", 1}, {"a", 2}, {"b", 1}, {"d", 3}}
	by := func(a, b Task) int { return cmp.Or(cmp.Compare(b.P, a.P), strings.Compare(a.N, b.N)) }
	slices.SortFunc(ts, by)
	fmt.Println(ts)
	i, ok := slices.BinarySearchFunc(ts, Task{"z", 2}, by)
	fmt.Println(i, ok)
	ts = slices.Insert(ts, i, Task{"z", 2})
	fmt.Println(ts, slices.MaxFunc(ts, by))
	old := ts
	ts = slices.DeleteFunc(ts, func(t Task) bool { return t.P == 2 })
	fmt.Println(ts, old)
}
