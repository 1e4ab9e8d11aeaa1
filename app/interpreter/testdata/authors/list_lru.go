package main

import (
	"container/list"
	"fmt"
	"strings"
)

type ent[K comparable, V any] struct {
	k K
	v V
}

type LRU[K comparable, V any] struct {
	l list.List
	m map[K]*list.Element
}

func (c *LRU[K, V]) Put(k K, v V) {
	if e, ok := c.m[k]; ok {
		c.l.MoveToFront(e)
		return
	}
	c.m[k] = c.l.PushFront(ent[K, V]{k, v})
	if c.l.Len() > 2 {
		o := c.l.Remove(c.l.Back()).(ent[K, V])
		delete(c.m, o.k)
		fmt.Println("evict", o)
	}
}

func main() {
	c := LRU[string, int]{m: map[string]*list.Element{}}
	for i, k := range strings.Split("abacdb", "") {
		c.Put(k, i)
		fmt.Println(c.l.Front().Value)
	}
}
