package main

import (
	"fmt"
	"math"
)

const Big = 1 << 100
const (
	a, b = iota, iota * 10
	c, d
	_, _
	e, f
)
const (
	_ = 1 << (10 * iota)
	KB
	MB
)

func main() {
	fmt.Println(Big>>98, Big/1e28, 7/2, 7/2.0, 7/2*2.0, 'a'+1.0, a, b, c, d, e, f, KB, MB)
	fmt.Printf("%T %T %T %T\n", 'a'*2, 1.0<<3, 2i*2i, len([3]int{}))
	x, y := 0.1, 0.2
	fmt.Println(0.1+0.2 == 0.3, x+y == 0.3, float32(0.1), uint64(math.MaxUint64), -7/2, -7%2, min(1, 2.5), ^uint8(1), 0b11+0o7+0x1p-2)
}
