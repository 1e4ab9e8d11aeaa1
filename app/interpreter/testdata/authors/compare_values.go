package main

import (
	"fmt"
)

type P struct {
	A [2]int
	I any
	_ int
}

type N int

func main() {
	a, b := P{I: N(1)}, P{I: 1}
	fmt.Println(a == b, a == P{I: N(1)}, a.I == N(1), a.I == 1, any(&a) == any(&a), any(&a) == any(&b))
	z := 0.0
	nan := z / z
	fmt.Println(nan == nan, nan < 1, !(nan >= 1), [1]float64{nan} == [1]float64{nan}, 1/-z, max(nan, 1), min(z, -z))
	c := make(chan int)
	var r <-chan int = c
	fmt.Println(r == c, "a" < "ab")
}
