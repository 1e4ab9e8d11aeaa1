package main

import (
	"fmt"
)

type Stats struct{ Food, Joy int }

type Pet struct {
	Name string
	Stats
	Log []string
}

func (s *Stats) Tick() { s.Food = max(0, s.Food-3); s.Joy-- }

func (p Pet) With(n string) Pet { p.Name = n; p.Joy *= 2; return p }

func main() {
	p := Pet{Name: "mo", Stats: Stats{7, 5}}
	for i := range 3 {
		old := p
		p.Tick()
		p.Log = append(p.Log, fmt.Sprint(i, old.Stats))
		fmt.Printf("%+v %+v\n", old, p)
	}
	fmt.Println(p.With("x"), p, &p)
}
