package main

import (
	"fmt"
)

type add int

type get struct{ r chan<- int }

func loop(c <-chan any, quit chan struct{}) {
	n := 0
	for {
		select {
		case m := <-c:
			switch m := m.(type) {
			case add:
				n += int(m)
			case get:
				m.r <- n
			case int:
				n = m
			}
		case <-quit:
			return
		}
	}
}

func main() {
	c, q, r := make(chan any), make(chan struct{}), make(chan int)
	go loop(c, q)
	defer close(q)
	for _, m := range []any{add(2), add(3), 40, add(1)} {
		c <- m
		c <- get{r}
		fmt.Println(<-r)
	}
}
