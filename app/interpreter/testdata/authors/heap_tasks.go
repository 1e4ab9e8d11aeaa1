package main

import (
	"container/heap"
	"fmt"
)

type Job struct {
	N string
	P int
}

type Q []*Job

func (q Q) Len() int { return len(q) }

func (q Q) Less(i, j int) bool { return q[i].P < q[j].P }

func (q Q) Swap(i, j int) { q[i], q[j] = q[j], q[i] }

func (q *Q) Push(x any) { *q = append(*q, x.(*Job)) }

func (q *Q) Pop() any { o := *q; j := o[len(o)-1]; *q = o[:len(o)-1]; return j }

func main() {
	var q Q
	for i, n := range []string{"a", "b", "c", "d"} {
		heap.Push(&q, &Job{n, (i*3 + 2) % 5})
	}
	q[0].P = 9
	heap.Fix(&q, 0)
	for q.Len() > 0 {
		fmt.Println(heap.Pop(&q))
	}
}
