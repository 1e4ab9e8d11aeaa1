// Package sync is the standard package's generic functions, as source for plugins.
package sync

import "sync"

func OnceValue[T any](f func() T) func() T {
	var result T
	once := sync.OnceFunc(func() { result = f() })
	return func() T {
		once()
		return result
	}
}

func OnceValues[A, B any](f func() (A, B)) func() (A, B) {
	var a A
	var b B
	once := sync.OnceFunc(func() { a, b = f() })
	return func() (A, B) {
		once()
		return a, b
	}
}
