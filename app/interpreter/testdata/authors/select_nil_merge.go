package main

import "fmt"

func main() {
	a, b := make(chan int, 3), make(chan string, 3)
	for i := range 3 {
		select {
		case a <- i + 1:
			b <- fmt.Sprint("s", i)
		default:
			fmt.Println("full")
		}
	}
	fmt.Println(len(a), cap(b))
	close(a)
	close(b)
	n, s := 0, ""
	for a != nil || b != nil {
		select {
		case v, ok := <-a:
			if !ok {
				a = nil
				continue
			}
			n += v
		case v, ok := <-b:
			if !ok {
				b = nil
				break
			}
			s += v
		}
	}
	fmt.Println(n, s)
}
