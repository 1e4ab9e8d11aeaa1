package main

import (
	"fmt"
	"sort"
)

type ByLen []string

func (b ByLen) Len() int { return len(b) }

func (b ByLen) Less(i, j int) bool { return len(b[i]) < len(b[j]) }

func (b ByLen) Swap(i, j int) { b[i], b[j] = b[j], b[i] }

type Rev struct{ sort.Interface }

func (r Rev) Less(i, j int) bool { return r.Interface.Less(j, i) }

func main() {
	s := []string{"ccc", "a", "bb", "d"}
	sort.Stable(ByLen(s))
	fmt.Println(s)
	sort.Stable(Rev{ByLen(s)})
	fmt.Println(s, sort.IsSorted(sort.Reverse(ByLen(s))))
}
