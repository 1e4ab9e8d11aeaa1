package main

import (
	"encoding/json"
	"fmt"
)

type Msg interface{ Run() string }

type Say struct{ Text string }

type Move struct{ X, Y int }

func (s *Say) Run() string { return s.Text }

func (m *Move) Run() string { return fmt.Sprint(m.X + m.Y) }

var reg = map[string]func() Msg{"say": func() Msg { return new(Say) }, "move": func() Msg { return &Move{Y: 1} }}

func main() {
	var es []struct {
		Kind string
		Data json.RawMessage
	}
	json.Unmarshal([]byte(`[{"kind":"say","data":{"text":"yo"}},{"kind":"move","data":{"x":4}}]`), &es)
	var all []Msg
	for _, e := range es {
		m := reg[e.Kind]()
		err := json.Unmarshal(e.Data, m)
		fmt.Println(m.Run(), err)
		all = append(all, m)
	}
	b, _ := json.Marshal(all)
	fmt.Println(string(b))
}
