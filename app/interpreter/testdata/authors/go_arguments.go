package main

import (
	"fmt"
)

type T struct{ n int }

func (t T) Send(gate chan bool, c chan int) { <-gate; c <- t.n }

func main() {
	gate, c := make(chan bool), make(chan int)
	t := T{1}
	go t.Send(gate, c)
	t.n = 2
	gate <- true
	fmt.Println(<-c)
	a := [2]int{3, 4}
	f := func(v [2]int) { <-gate; c <- v[0] }
	go f(a)
	a[0] = 9
	f = nil
	gate <- true
	fmt.Println(<-c)
	go func() { defer close(c); defer func() { c <- recover().(int) }(); panic(5) }()
	for v := range c {
		fmt.Println(v)
	}
}
