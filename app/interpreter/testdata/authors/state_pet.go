package main

import "fmt"

type Pet struct {
	Name        string
	Hunger, Joy int
}

func (p *Pet) Feed(n int) *Pet { p.Hunger = max(0, p.Hunger-n); return p }

func (p *Pet) Play() *Pet { p.Joy = min(10, p.Joy+4); p.Hunger++; return p }

func (p Pet) Renamed(s string) Pet { p.Name = s; return p }

func main() {
	p := Pet{"Tomo", 5, 1}
	var hist []Pet
	for i := range 4 {
		hist = append(hist, p)
		fmt.Printf("%+v\n", p.Play().Feed(i))
	}
	fmt.Println(p.Renamed("Mo"), p, hist, hist[0] == Pet{"Tomo", 5, 1})
}
