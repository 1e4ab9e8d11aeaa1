package main

import (
	"fmt"
)

type F float32

func main() {
	c := complex(1, 2)
	c *= c
	c -= 1i
	fmt.Println(c, real(c), imag(c), c == -3+3i, complex64(c)/2)
	var f F = 0.1
	var s F
	for range 10 {
		s += f
	}
	fmt.Printf("%v %v %T\n", s, float64(f), s*2)
	var x float64 = 1 / 2
	y := 1e308
	y *= 10
	f++
	fmt.Println(x, y, -y, f, 1e21, 1e20, 100000000.0, float32(1)/3)
}
