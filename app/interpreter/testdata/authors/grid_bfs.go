package main

import "fmt"

type P struct{ X, Y int }

func (p P) Add(q P) P { return P{p.X + q.X, p.Y + q.Y} }

func main() {
	g := []string{"..#", "#..", "..."}
	d := map[P]int{{}: 0}
	for q := []P{{}}; len(q) > 0; q = q[1:] {
		for _, s := range [...]P{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			n := q[0].Add(s)
			if _, seen := d[n]; seen || uint(n.X) > 2 || uint(n.Y) > 2 || g[n.Y][n.X] == '#' {
				continue
			}
			d[n] = d[q[0]] + 1
			q = append(q, n)
			fmt.Println(n, d[n])
		}
	}
	fmt.Println(d)
}
