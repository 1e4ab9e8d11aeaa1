package main

import "fmt"

type P struct{ X, Y int }

const k = 2

func main() {
	a := [...]string{4: "e", "f", k: "c", 0: "a"}
	fmt.Printf("%d %q\n", len(a), a)
	fmt.Println(map[P][]P{{1, 2}: {{3, 4}, 2: {Y: 1}}})
	ps := []*[]int{{1}, {2, 3}}
	fmt.Println(*ps[1])
	var all []*P
	for i := range 2 {
		p := &P{}
		p.X += i + 1
		all = append(all, p)
	}
	fmt.Println(*all[0], *all[1])
}
