package main

import (
	"fmt"
	"sync"
)

type Res struct {
	I, V int
	Err  error
}

func main() {
	in := make(chan int)
	out := make(chan Res)
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() {
			for i := range in {
				r := Res{I: i, V: i * i}
				if i%3 == 0 {
					r.Err = fmt.Errorf("bad %d", i)
				}
				out <- r
			}
		})
	}
	go func() {
		for i := range 7 {
			in <- i
		}
		close(in)
		wg.Wait()
		close(out)
	}()
	var all [7]Res
	for r := range out {
		all[r.I] = r
	}
	for _, r := range all {
		fmt.Printf("%+v\n", r)
	}
}
