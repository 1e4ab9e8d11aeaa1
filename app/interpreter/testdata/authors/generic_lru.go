package main

import (
	"container/list"
	"fmt"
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
	c.m[k] = c.l.PushFront(ent[K, V]{k, v})
	if c.l.Len() > 2 {
		delete(c.m, c.l.Remove(c.l.Back()).(ent[K, V]).k)
	}
}

func (c *LRU[K, V]) Get(k K) (v V, ok bool) {
	if e := c.m[k]; e != nil {
		c.l.MoveToFront(e)
		return e.Value.(ent[K, V]).v, true
	}
	return
}

func main() {
	c := LRU[string, int]{m: map[string]*list.Element{}}
	for i, k := range []string{"a", "b", "c"} {
		c.Put(k, i+1)
		fmt.Println(c.Get("a"))
		fmt.Println(c.Get("b"))
	}
}
