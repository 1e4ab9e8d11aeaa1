package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

type T struct {
	N string
	P int
}

func main() {
	s := []T{{"c", 2}, {"a", 2}, {"b", 9}, {"d", 1}}
	slices.SortFunc(s, func(a, b T) int { return cmp.Or(cmp.Compare(b.P, a.P), strings.Compare(a.N, b.N)) })
	fmt.Println(s)
	t := slices.DeleteFunc(s, func(t T) bool { return t.N == "a" })
	fmt.Println(s, t)
	t = slices.Insert(t, 1, T{"z", 0})
	fmt.Println(s, slices.Index(t, T{"d", 1}))
	for c := range slices.Chunk(t, 3) {
		fmt.Println(c)
	}
	fmt.Println(slices.BinarySearch([]int{1, 3, 5}, 4))
	fmt.Println(slices.Compact([]int{1, 1, 2, 1}))
}
