package main

import (
	"encoding/json"
	"fmt"
)

type Pt struct{ X, Y int }

func (p Pt) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%d:%d", p.X, p.Y), nil }

func (p *Pt) UnmarshalText(b []byte) error {
	_, err := fmt.Sscanf(string(b), "%d:%d", &p.X, &p.Y)
	return err
}

func main() {
	b, err := json.Marshal(map[Pt]Pt{{1, 2}: {3, 4}, {0, 9}: {}})
	fmt.Println(string(b), err)
	var m map[Pt]Pt
	err = json.Unmarshal(b, &m)
	fmt.Println(m, err)
}
