package main

import (
	"fmt"
)

func main() {
	var i int8 = 127
	i++
	fmt.Println(i, -i, i/-1, i>>1, i>>20)
	var u uint8 = 200
	fmt.Println(u+100, u*u, -u, u<<1>>1, (u+u)/2)
	n := 9
	var v uint8 = 1 << n
	var w int64 = 1 << n
	fmt.Println(v, w, uint8(1)<<n == 0, 1.0<<n == w)
	h := uint32(2166136261)
	for _, c := range []byte("tomo") {
		h ^= uint32(c)
		h *= 16777619
		fmt.Println(h)
	}
	h &^= 0xff
	h >>= 3
	fmt.Println(h)
}
