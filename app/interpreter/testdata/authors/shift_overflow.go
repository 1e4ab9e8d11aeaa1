package main

import "fmt"

func main() {
	var i int8 = 127
	i++
	fmt.Println(i, -i, i/-1, i>>1, i>>9)
	var u uint8 = 200
	fmt.Println(u+100, u*u, -u, u<<1>>1, ^u)
	n := 33
	var a int32 = 1 << n
	var b int64 = 1 << n
	fmt.Println(a, b, uint8(1)<<n == 0)
	x := -7
	fmt.Println(x/2, x%3, x>>1, x&^3, uint16(x))
	h := uint32(2166136261)
	for _, c := range []byte("tomo") {
		h = (h ^ uint32(c)) * 16777619
		fmt.Println(h)
	}
}
