package main

import (
	"container/heap"
	"fmt"
)

type R struct {
	name    string
	at, idx int
}

type Q []*R

func (q Q) Len() int { return len(q) }

func (q Q) Less(i, j int) bool { return q[i].at < q[j].at }

func (q Q) Swap(i, j int) { q[i], q[j] = q[j], q[i]; q[i].idx, q[j].idx = i, j }

func (q *Q) Push(x any) { r := x.(*R); r.idx = len(*q); *q = append(*q, r) }

func (q *Q) Pop() any { r := (*q)[len(*q)-1]; *q = (*q)[:len(*q)-1]; return r }

func main() {
	var q Q
	tea := &R{name: "tea", at: 9}
	heap.Push(&q, tea)
	for i, n := range []string{"a", "b", "c"} {
		heap.Push(&q, &R{name: n, at: 7 - 2*i})
	}
	tea.at = 4
	heap.Fix(&q, tea.idx)
	for q.Len() > 0 {
		fmt.Println(*heap.Pop(&q).(*R))
	}
}
