package main

import (
	"fmt"
)

func main() {
	var fs []func() int
	for i := 0; i < 6; i++ {
		fs = append(fs, func() int { i += 10; return i })
		if i%2 == 0 {
			i++
			continue
		}
	}
	for _, f := range fs {
		fmt.Println(f(), f())
	}
	for i, f := 0, func() int { return -1 }; i < 3; i++ {
		fmt.Println(i, f())
		f = func() int { return i }
	}
	var j int
	fs = nil
	for j = range 3 {
		fs = append(fs, func() int { return j })
	}
	fmt.Println(fs[0](), j)
}
