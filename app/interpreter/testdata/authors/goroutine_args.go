package main

import "fmt"

type T struct{ n int }

func (t T) Show(start, done chan bool, a [1]int) { <-start; fmt.Println(t.n, a); done <- true }

func main() {
	s, d := make(chan bool), make(chan bool)
	t, a := &T{1}, [1]int{1}
	go t.Show(s, d, a)
	t.n, a[0] = 2, 2
	s <- true
	<-d
	go func() { defer close(d); defer func() { fmt.Println(recover()) }(); panic(*t) }()
	fmt.Println(<-d)
}
