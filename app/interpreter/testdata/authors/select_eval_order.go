package main

import "fmt"

func ch(s string, c chan int) chan int { fmt.Println("chan", s); return c }

func v(n int) int { fmt.Println("val", n); return n }

func main() {
	c := make(chan int, 1)
	var a [2]int
	var ok bool
	for i := range 2 {
		select {
		case ch("nil", nil) <- v(8):
		case a[v(1)], ok = <-ch("c", c):
			fmt.Println(a, ok)
		default:
			fmt.Println("default", i)
			c <- 5
		}
	}
}
