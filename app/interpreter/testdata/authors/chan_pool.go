package main

import (
	"fmt"
	"sync"
)

type Res struct {
	ID, V int
	Err   error
}

func main() {
	in, out := make(chan int), make(chan Res)
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() {
			for j := range in {
				r := Res{ID: j, V: j * j}
				if j%3 == 0 {
					r.Err = fmt.Errorf("job %d", j)
				}
				out <- r
			}
		})
	}
	go func() {
		for i := range 8 {
			in <- i
		}
		close(in)
		wg.Wait()
		close(out)
	}()
	var rs [8]Res
	for r := range out {
		rs[r.ID] = r
	}
	for _, r := range rs {
		fmt.Printf("%+v\n", r)
	}
}
