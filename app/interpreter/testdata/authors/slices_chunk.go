package main

import (
	"fmt"
	"slices"
)

type IDs []int

func (s IDs) Sum() (n int) {
	for _, v := range s {
		n += v
	}
	return
}

func main() {
	s := slices.Concat(IDs{3, 1, 3}, slices.Repeat(IDs{2}, 2), IDs{9})
	for c := range slices.Chunk(s, 4) {
		fmt.Println(c, c.Sum(), cap(c))
	}
	c := slices.Clone(s)
	slices.Sort(c)
	fmt.Println(slices.Compact(c).Sum(), c, slices.Compare(s, c))
	fmt.Println(slices.Replace(s, 1, 3, 7), slices.Min(s))
}
