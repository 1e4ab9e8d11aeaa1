package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

type Ev interface{ Do() string }

type Say struct{ Text string }

type Move struct{ X int }

func (s *Say) Do() string { return s.Text }

func (m *Move) Do() string { return fmt.Sprint(m.X) }

var reg = map[string]func() Ev{"s": func() Ev { return &Say{} }, "m": func() Ev { return new(Move) }}

func main() {
	d := json.NewDecoder(strings.NewReader(`{"K":"s","D":{"Text":"hi"}} {"K":"m","D":{"X":4}}`))
	var all []Ev
	for d.More() {
		var e struct {
			K string
			D json.RawMessage
		}
		d.Decode(&e)
		v := reg[e.K]()
		err := json.Unmarshal(e.D, v)
		fmt.Printf("%T %s %v\n", v, v.Do(), err)
		all = append(all, v)
	}
	b, _ := json.Marshal(all)
	fmt.Println(string(b))
}
