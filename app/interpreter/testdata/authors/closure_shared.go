package main

import "fmt"

func pair() (n int, inc func() int) { inc = func() int { n++; return n }; return 10, inc }

func main() {
	n, f := pair()
	fmt.Println(n, f(), f())
	_, g := pair()
	fmt.Println(g(), f())
	var fs []func() int
	i := 0
	for i < 3 {
		var z int
		z += i
		fs = append(fs, func() int { z++; return z*10 + i })
		i++
	}
	for _, f := range fs {
		fmt.Println(f(), f())
	}
}
