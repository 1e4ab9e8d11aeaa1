package main

import (
	"fmt"
)

type T struct{ a [2]int }

func main() {
	c := make(chan T, 2)
	t := T{}
	c <- t
	t.a[0]++
	c <- t
	t.a[0]++
	close(c)
	fmt.Println(len(c), cap(c))
	for range 3 {
		v, ok := <-c
		fmt.Println(v, ok)
	}
	cc := make(chan (<-chan T), 1)
	cc <- c
	fmt.Println(<-<-cc)
	var r <-chan T = c
	fmt.Println(r == c, any(r) == any(c))
	fmt.Printf("%T\n", cc)
}
