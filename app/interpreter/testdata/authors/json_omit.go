package main

import (
	"encoding/json"
	"fmt"
	"time"
)

type S struct {
	A      string    `json:"a,omitempty"`
	N      int64     `json:"n,string"`
	P      *int      `json:"p,omitempty"`
	T      time.Time `json:"t,omitzero"`
	X      int       `json:"-"`
	B      []byte
	hidden int
}

func main() {
	for _, s := range []S{{}, {"<a>", 9, new(0), time.Unix(0, 0).UTC(), 1, []byte("hi"), 4}} {
		b, err := json.Marshal(s)
		fmt.Println(string(b), err)
		var r S
		err = json.Unmarshal(b, &r)
		fmt.Println(r.A, r.N, r.P != nil, r.X, r.B, r.hidden, err)
	}
}
