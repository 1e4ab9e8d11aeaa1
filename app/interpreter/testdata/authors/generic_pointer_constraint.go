package main

import "fmt"

type Setter[T any] interface {
	*T
	Set(string)
}

type Len int

type Name struct{ S string }

func (l *Len) Set(s string) { *l = Len(len(s)) }

func (n *Name) Set(s string) { n.S = "<" + s + ">" }

func All[T any, P Setter[T]](ss ...string) []T {
	r := make([]T, len(ss))
	for i, s := range ss {
		P(&r[i]).Set(s)
	}
	return r
}

func main() { fmt.Println(All[Len]("a", "bcd")); fmt.Println(All[Name]("a", "bcd")) }
