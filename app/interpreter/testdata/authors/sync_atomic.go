package main

import (
	"fmt"
	"sync"
	"sync/atomic"
)

type Cfg struct{ V int }

type S struct {
	sync.Mutex
	n    int
	hits atomic.Int64
	c    atomic.Pointer[Cfg]
}

func (s *S) Inc() { s.Lock(); defer s.Unlock(); s.n++; s.hits.Add(2) }

func main() {
	var s S
	var wg sync.WaitGroup
	for range 50 {
		wg.Go(s.Inc)
	}
	wg.Wait()
	fmt.Println(s.n, s.hits.Load(), s.c.Load() == nil, s.c.CompareAndSwap(nil, &Cfg{3}), s.c.Load())
	f := sync.OnceValue(func() Cfg { fmt.Println("once"); return Cfg{8} })
	fmt.Println(f(), f())
	var l sync.Locker = &s
	l.Lock()
	fmt.Println(s.TryLock())
}
