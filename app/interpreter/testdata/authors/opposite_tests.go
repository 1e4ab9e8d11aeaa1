package main

import (
	"fmt"
	"math"
)

func holding[T int | float64 | string](a, b T) (held string) {
	if a < b {
		held += " <"
	}
	if a <= b {
		held += " <="
	}
	if a == b {
		held += " =="
	}
	if a != b {
		held += " !="
	}
	if a >= b {
		held += " >="
	}
	if a > b {
		held += " >"
	}
	return held
}

func twice(n int) int { return 2 * n }

func failing(n int) (r int) {
	r = n
	panic("no")
}

func main() {
	fmt.Println(holding(1, 2), holding(2, 2), holding("b", "a"), holding(math.NaN(), 1))
	if nan := math.NaN(); 1 < nan {
		fmt.Println("a constant is less than NaN")
	}
	n := 1
	at := &n
	func() { n = twice(n) }()
	func() {
		defer func() { _ = recover() }()
		n = failing(9)
	}()
	fmt.Println(n, *at)
}
