package main

import (
	"encoding/json"
	"fmt"
)

type Item struct {
	Label string          `json:"label"`
	Kids  []*Item         `json:"kids,omitempty"`
	Alt   map[string]Item `json:"alt,omitempty"`
}

func (i *Item) Walk(d int) {
	fmt.Println(d, i.Label, len(i.Alt))
	for _, k := range i.Kids {
		k.Walk(d + 1)
	}
}

func main() {
	var r Item
	fmt.Println(json.Unmarshal([]byte(`{"label":"r","kids":[{"label":"a","kids":[{"label":"b"}]},{"label":"c","alt":{"x":{"label":"y"}}}]}`), &r))
	r.Walk(0)
	b, _ := json.MarshalIndent(r, "", " ")
	fmt.Println(string(b))
}
