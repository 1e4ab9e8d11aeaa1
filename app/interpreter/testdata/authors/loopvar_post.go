package main

import "fmt"

func main() {
	var fs []func() int
	for i := 0; i < 6; func() { fs = append(fs, func() int { return i }); i++ }() {
		if i == 1 {
			i += 2
			continue
		}
	}
	for _, f := range fs {
		fmt.Println(f())
	}
	var ps []*[1]int
	for a, j := [1]int{}, 0; j < 3; j++ {
		a[0] += j
		ps = append(ps, &a)
	}
	fmt.Println(*ps[0], *ps[1], *ps[2])
}
