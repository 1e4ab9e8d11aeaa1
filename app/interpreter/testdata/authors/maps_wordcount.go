package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

func main() {
	m := map[string]int{}
	for w := range strings.FieldsSeq("a b c a b a d") {
		m[w]++
	}
	fmt.Println(slices.SortedFunc(maps.Keys(m), func(a, b string) int { return cmp.Or(m[b]-m[a], cmp.Compare(a, b)) }))
	c := maps.Clone(m)
	maps.DeleteFunc(c, func(_ string, v int) bool { return v < 2 })
	fmt.Println(c, maps.Equal(c, m))
	maps.Copy(c, m)
	fmt.Println(maps.Equal(c, m), maps.Collect(slices.All([]string{"x", "y"})))
	clear(c)
	fmt.Println(c, slices.Sorted(maps.Values(m)))
}
