package main

import "fmt"

type inc int

type get struct{ reply chan<- int }

type stop struct{}

func loop(c <-chan any, done chan<- string) {
	n := 0
	for {
		switch m := (<-c).(type) {
		case inc:
			n += int(m)
		case get:
			m.reply <- n
		case stop:
			done <- "bye"
			return
		default:
			n = -n
		}
	}
}

func main() {
	c, d, r := make(chan any), make(chan string), make(chan int)
	go loop(c, d)
	for _, m := range []any{inc(2), 2, inc(5), struct{}{}} {
		c <- m
		c <- get{r}
		fmt.Println(<-r)
	}
	c <- stop{}
	fmt.Println(<-d)
}
