package main

import "fmt"

func a() (x, y int) { defer func() { x, y = y*2, x }(); x, y = 1, 2; return y + 1, x }

func b() int { x := 1; defer func() { x++ }(); return x }

func c(n int) (s []int, _ bool) {
	if n > 0 {
		s, _ = c(n - 1)
		s = append(s, n)
	}
	return
}

func d() (x int) {
	{
		x := 5
		defer func() { x++ }()
		return x
	}
}

func main() { fmt.Println(a()); fmt.Println(b(), d()); fmt.Println(c(3)); fmt.Println(c(2)) }
