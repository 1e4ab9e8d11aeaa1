package main

import (
	"fmt"
	"sync"
)

type Q struct {
	mu sync.Mutex
	c  *sync.Cond
	xs []int
}

func (q *Q) Put(v int) { q.mu.Lock(); q.xs = append(q.xs, v); q.mu.Unlock(); q.c.Signal() }

func (q *Q) Get() (v int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.xs) == 0 {
		q.c.Wait()
	}
	v, q.xs = q.xs[0], q.xs[1:]
	return
}

func main() {
	q := &Q{}
	q.c = sync.NewCond(&q.mu)
	for i := range 5 {
		go q.Put(i * i)
		fmt.Println(q.Get())
	}
}
