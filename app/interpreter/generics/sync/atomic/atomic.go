// Package atomic is the standard package's generic types, as source for plugins.
package atomic

import "sync"

type Pointer[T any] struct {
	mu sync.Mutex
	to *T
}

func (p *Pointer[T]) Load() *T {
	p.mu.Lock()
	to := p.to
	p.mu.Unlock()
	return to
}

func (p *Pointer[T]) Store(to *T) { p.Swap(to) }

func (p *Pointer[T]) Swap(to *T) *T {
	p.mu.Lock()
	p.to, to = to, p.to
	p.mu.Unlock()
	return to
}

func (p *Pointer[T]) CompareAndSwap(old, to *T) bool {
	p.mu.Lock()
	same := p.to == old
	if same {
		p.to = to
	}
	p.mu.Unlock()
	return same
}
