package main

import (
	"encoding/json"
	"fmt"
	"image"
	"sync"
)

type Marker struct {
	sync.Mutex
	image.Point
	Label string `json:"label"`
}

func main() {
	text, err := json.Marshal([]*Marker{{Point: image.Pt(1, 2), Label: "here"}})
	fmt.Println(string(text), err)
	var m Marker
	fmt.Println(json.Unmarshal([]byte(`{"X": 3, "label": "there"}`), &m), m.X, m.Point, m.Label)
}
