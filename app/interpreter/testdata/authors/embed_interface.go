package main

import "fmt"

type Store interface {
	Get(string) (int, bool)
	Put(string, int)
}

type mem map[string]int

func (m mem) Get(k string) (int, bool) { v, ok := m[k]; return v, ok }

func (m mem) Put(k string, v int) { m[k] = v }

type logged struct {
	Store
	p string
}

func (l logged) Put(k string, v int) { fmt.Println(l.p, k, v); l.Store.Put(k, v+1) }

func main() {
	var s Store = logged{logged{mem{}, "in"}, "out"}
	s.Put("a", 1)
	fmt.Println(s.Get("a"))
	fmt.Println(s.Get("b"))
	fmt.Printf("%+v\n", s)
}
