package main

import "fmt"

func stage[T any](in <-chan T, keep func(T) bool) <-chan T {
	out := make(chan T)
	go func() {
		defer close(out)
		for v := range in {
			if keep(v) {
				out <- v
			}
		}
	}()
	return out
}

func main() {
	src := make(chan int, 40)
	for i := 2; i < 40; i++ {
		src <- i
	}
	close(src)
	var c <-chan int = src
	for {
		p, ok := <-c
		if !ok {
			break
		}
		fmt.Println(p)
		c = stage(c, func(n int) bool { return n%p != 0 })
	}
}
