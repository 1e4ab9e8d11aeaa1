package main

import "fmt"

type B struct {
	g [2][2]int
	s []int
}

func mod(b B) B { b.g[0][0]++; b.s[0]++; return b }

func main() {
	a := B{s: []int{0}}
	b := mod(a)
	fmt.Println(a, b)
	row := b.g[0]
	row[1] = 7
	sl := b.g[1][:]
	sl[0] = 8
	fmt.Println(b, row)
	var i any = b.g
	b.g[0][0] = 50
	fmt.Println(i)
	p := &b.g[1]
	b = a
	fmt.Println(*p, sl)
	c := make(chan B, 1)
	c <- b
	b.g[1][1] = 3
	fmt.Println(<-c)
}
