package main

import "fmt"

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
	var i int
	var r rune
	for i, r = range "aé\xff世" {
		fmt.Println(i, r)
	}
	fmt.Println(i)
	var p *[2]int
	for i := range p {
		fmt.Println(i)
	}
	for u := range uint8(2) {
		fmt.Println(u - 1)
	}
	for i, a[0] = range s {
	}
	fmt.Println(i, a)
}
