package main

import (
	"fmt"
	"sync"
	"sync/atomic"
)

type K struct{ A int }

type V struct{ S string }

func (v V) String() string { return "<" + v.S + ">" }

func main() {
	var m sync.Map
	m.Store(K{1}, V{"a"})
	fmt.Println(m.LoadOrStore(K{1}, V{"b"}))
	fmt.Println(m.Load(struct{ A int }{1}))
	m.Range(func(k, v any) bool { fmt.Println(k.(K).A, v.(fmt.Stringer).String()); return true })
	p := sync.Pool{New: func() any { return &V{"n"} }}
	fmt.Println(p.Get().(*V).S)
	var a atomic.Value
	a.Store(V{"z"})
	fmt.Println(a.Load())
}
