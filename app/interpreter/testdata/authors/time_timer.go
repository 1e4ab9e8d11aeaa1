package main

import (
	"fmt"
	"time"
)

type Ticker struct {
	t    *time.Ticker
	n    int
	done chan int
}

func (t *Ticker) run() {
	defer close(t.done)
	defer t.t.Stop()
	for range t.t.C {
		if t.n++; t.n > 3 {
			return
		}
		t.done <- t.n
	}
}

func main() {
	t := Ticker{t: time.NewTicker(time.Millisecond), done: make(chan int)}
	a := time.AfterFunc(time.Hour, t.run)
	fmt.Println(a.Reset(time.Millisecond))
	for n := range t.done {
		fmt.Println(n)
	}
	fmt.Println(a.Stop(), t.n)
}
