package main

import (
	"fmt"
)

type Lv uint8

const (
	Lo Lv = iota + 1
	Mid
	Hi
	N = iota
	Last
)
const Half = Hi / 2

func id[T any](v T) T { return v }

func main() {
	var a any = Mid * 2
	fmt.Printf("%T %v %T %v %T %v\n", a, a, N, Last, Half, Half)
	var arr [Hi]Lv
	for l := range Hi {
		arr[l] = l - 1
	}
	fmt.Printf("%v %d %T\n", arr, arr[:], arr)
	const f = 3.0
	var i int = f
	fmt.Println(i/2, f/2, []int{1, 2, 3, 4}[f], make([]int, f))
	fmt.Printf("%T %T %T\n", id('x'), id(f), id(Lo+1))
}
