package main

import (
	"fmt"
)

type B []byte

type A struct {
	X int `a:"1"`
}

type C struct{ X int }

func main() {
	f := -3.9
	n := 300
	fmt.Println(int(f), uint8(n), int8(n-100), uint16(int8(-n)), string(rune(n)), []rune("é\xff"), string(B{104, 105}))
	a := A{1}
	p := (*C)(&a)
	p.X++
	fmt.Printf("%#v %#v\n", C(a), B("a"))
	s := []int{1, 2, 3}
	x, y := [2]int(s), (*[2]int)(s)
	s[0] = 9
	fmt.Println(x, *y, error(nil) == nil, float32(16777217+n-300))
}
