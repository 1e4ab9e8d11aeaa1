package main

import (
	"fmt"
	"sync"
)

type Cfg struct{ N int }

var load = sync.OnceValues(func() (*Cfg, error) { fmt.Println("load"); return &Cfg{3}, nil })

func main() {
	a, _ := load()
	b, _ := load()
	fmt.Println(a == b)
	var m sync.Map
	fmt.Println(m.LoadOrStore(Cfg{1}, "x"))
	fmt.Println(m.LoadOrStore(Cfg{1}, "y"))
	m.Range(func(k, v any) bool { fmt.Println(k.(Cfg).N, v); return true })
	p := sync.Pool{New: func() any { return &Cfg{8} }}
	fmt.Println(p.Get().(*Cfg).N)
}
