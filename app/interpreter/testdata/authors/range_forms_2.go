package main

import (
	"fmt"
)

func main() {
	a := [3]int{1, 2, 3}
	for i, v := range a {
		a[2] = 9
		fmt.Println(i, v)
	}
	for i, v := range &a {
		a[2] = 7
		fmt.Println(i, v)
	}
	s := []int{1, 2}
	for _, v := range s {
		s = append(s, v)
	}
	fmt.Println(s)
	for i, r := range "a\xffé世" {
		fmt.Println(i, r)
	}
	var p *[2]int
	for i := range p {
		fmt.Println(i)
	}
	for i := range uint8(2) {
		fmt.Printf("%T\n", i)
	}
	var t struct{ K, V int }
	for t.K, t.V = range s {
	}
	fmt.Println(t)
	n := 2
	for i := range n {
		n++
		i += 5
		fmt.Println(i)
	}
}
