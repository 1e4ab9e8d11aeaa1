package main

import (
	"encoding/json"
	"fmt"
)

type Node struct {
	Name string          `json:"n"`
	Kids []*Node         `json:"k,omitempty"`
	By   map[string]Node `json:"by,omitempty"`
}

func (n *Node) Walk(d int) {
	fmt.Println(d, n.Name, len(n.By))
	for _, k := range n.Kids {
		k.Walk(d + 1)
	}
}

func main() {
	var n Node
	fmt.Println(json.Unmarshal([]byte(`{"n":"a","k":[{"n":"b","k":[{"n":"c"}]}],"by":{"x":{"n":"d"}}}`), &n))
	n.Walk(0)
	b, _ := json.MarshalIndent(n, "", " ")
	fmt.Println(string(b))
}
