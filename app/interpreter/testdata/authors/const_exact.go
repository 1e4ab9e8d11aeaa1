package main

import (
	"fmt"
	"math"
)

const (
	Big   = 1 << 100
	Third = 1.0 / 3
	R     = 'a' + 1
)
const (
	a, b = iota, iota * 10
	c, d
	_, _
	e, f
)
const N = len([3]int{}) + len("é")

func main() {
	fmt.Println(Big>>98, Big/1e29, Third*3 == 1, 7/2, 7/2.0, 0.1+0.2 == 0.3)
	fmt.Printf("%T %T %T %v\n", R, R*1.0, 2i*2i, 2i*2i)
	fmt.Println(a, b, c, d, e, f, [N]bool{})
	var x float64 = 7 / 2
	fmt.Println(x, uint64(math.MaxUint64), ^uint8(1), float32(Third))
}
