package main

import (
	"fmt"
)

func ch(n string, c chan int) chan int { fmt.Println("chan", n); return c }

func val(n int) int { fmt.Println("val", n); return n }

func main() {
	a := make(chan int, 1)
	m := map[string]int{}
	var ok bool
	select {
	case ch("nil", nil) <- val(1):
	case ch("a", a) <- val(2):
		fmt.Println("sent")
	case <-ch("r", nil):
	}
	close(a)
	for range 2 {
		select {
		case m["k"], ok = <-a:
			fmt.Println(m, ok)
		default:
			fmt.Println("def")
		}
	}
	a = nil
	select {
	case v := <-a:
		fmt.Println(v)
	default:
		fmt.Println(len(a), cap(a))
	}
}
