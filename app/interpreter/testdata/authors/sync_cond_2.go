package main

import (
	"fmt"
	"sort"
	"sync"
)

type Q[T any] struct {
	mu sync.Mutex
	c  *sync.Cond
	v  []T
}

func (q *Q[T]) Put(v T) { q.mu.Lock(); defer q.mu.Unlock(); q.v = append(q.v, v); q.c.Signal() }

func (q *Q[T]) Take() (v T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.v) == 0 {
		q.c.Wait()
	}
	v, q.v = q.v[0], q.v[1:]
	return
}

func main() {
	q := &Q[int]{}
	q.c = sync.NewCond(&q.mu)
	for i := range 20 {
		go q.Put(i * i)
	}
	var s []int
	for range 20 {
		s = append(s, q.Take())
	}
	sort.Ints(s)
	fmt.Println(s)
}
