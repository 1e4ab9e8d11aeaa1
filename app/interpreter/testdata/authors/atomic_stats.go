package main

import (
	"fmt"
	"sync"
	"sync/atomic"
)

type Snap struct{ V int }

type S struct {
	hits atomic.Int64
	cur  atomic.Pointer[Snap]
	val  atomic.Value
	raw  int32
}

func main() {
	var s S
	s.cur.Store(&Snap{})
	var wg sync.WaitGroup
	for i := range 20 {
		wg.Go(func() {
			s.hits.Add(int64(i))
			atomic.AddInt32(&s.raw, 2)
			for {
				o := s.cur.Load()
				if s.cur.CompareAndSwap(o, &Snap{o.V + 1}) {
					return
				}
			}
		})
	}
	wg.Wait()
	s.val.Store(Snap{4})
	fmt.Println(s.hits.Load(), s.raw, s.cur.Load(), s.val.Load().(Snap))
}
