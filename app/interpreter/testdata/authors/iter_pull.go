package main

import (
	"fmt"
	"iter"
	"slices"
)

func letters(y func(int, string) bool) {
	defer fmt.Println("cleanup")
	for i, s := range []string{"a", "b", "c"} {
		fmt.Println("make", s)
		if !y(i, s) {
			return
		}
	}
}

func main() {
	next, stop := iter.Pull2(letters)
	fmt.Println(next())
	fmt.Println(next())
	stop()
	fmt.Println(next())
	n, s := iter.Pull(slices.Values([]int{7}))
	defer s()
	fmt.Println(n())
	fmt.Println(n())
}
