package main

import (
	"fmt"
)

type State interface{ Next(ev string) State }

type Idle struct{}

type Work struct{ left int }

func (i Idle) Next(e string) State {
	if e == "go" {
		return &Work{2}
	}
	return i
}

func (w *Work) Next(string) State {
	if w.left--; w.left == 0 {
		return Idle{}
	}
	return w
}

func main() {
	var s State = Idle{}
	for _, e := range []string{"x", "go", "t", "t"} {
		p := s
		s = s.Next(e)
		fmt.Printf("%T %+v %v %v\n", s, s, p == s, s == Idle{})
	}
}
