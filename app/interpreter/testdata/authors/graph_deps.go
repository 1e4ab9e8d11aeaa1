package main

import "fmt"

type Node struct {
	Name string
	Deps []*Edge
}

type Edge struct {
	To *Node
	W  int
}

func main() {
	a, b, c := &Node{Name: "a"}, &Node{Name: "b"}, &Node{Name: "c"}
	a.Deps = []*Edge{{b, 1}, {c, 5}}
	b.Deps = []*Edge{{c, 2}, {a, 1}}
	seen := map[*Node]bool{}
	var visit func(*Node, int)
	visit = func(n *Node, w int) {
		if seen[n] {
			fmt.Println("again", n.Name)
			return
		}
		seen[n] = true
		defer fmt.Println("done", n.Name, w)
		for _, e := range n.Deps {
			visit(e.To, w+e.W)
		}
	}
	visit(a, 0)
}
