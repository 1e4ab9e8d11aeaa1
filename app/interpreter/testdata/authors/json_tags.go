package main

import (
	"encoding/json"
	"fmt"
	"time"
)

type Base struct {
	ID int `json:"id,string"`
}

type C struct {
	Base
	Name   string    `json:"name,omitempty"`
	At     time.Time `json:"at,omitzero"`
	Skip   int       `json:"-"`
	secret int
	P      *int `json:"p"`
	B      []byte
}

func main() {
	for _, c := range []C{{}, {Base: Base{4}, Name: "<a>", secret: 2, P: new(3), B: []byte("hi")}} {
		b, err := json.Marshal(c)
		fmt.Println(string(b), err)
	}
	var c C
	err := json.Unmarshal([]byte(`{"id":"9","NAME":"z","secret":4}`), &c)
	fmt.Printf("%+v %v\n", c, err)
	fmt.Println(json.Unmarshal([]byte(`{"name":1}`), &c))
}
