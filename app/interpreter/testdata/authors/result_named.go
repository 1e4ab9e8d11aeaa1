package main

import (
	"fmt"
)

func a() (x, y int) { x, y = 1, 2; return y, x }

func b() (n int) {
	defer func() { n *= 2 }()
	{
		n := 5
		return n + 1
	}
}

func c() int { n := 1; defer func() { n++ }(); return n }

func d() (p *int, n int) { p = &n; return p, 4 }

func e(k int) (s []int) {
	s = append(s, k)
	if k > 0 {
		s = append(s, e(k-1)...)
	}
	return
}

func main() {
	fmt.Println(a())
	fmt.Println(b(), c())
	p, n := d()
	n++
	fmt.Println(*p, n)
	for range 2 {
		fmt.Println(e(2))
	}
}
