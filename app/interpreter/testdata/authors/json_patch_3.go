package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

type Lv int

func (l Lv) MarshalJSON() ([]byte, error) {
	if l < 0 {
		return nil, io.EOF
	}
	return []byte(`"lv"`), nil
}

type Patch struct {
	N  *int `json:"n,omitempty"`
	Lv Lv
}

func main() {
	for _, p := range []Patch{{}, {new(0), 1}, {nil, -1}} {
		b, e := json.Marshal(p)
		fmt.Println(string(b), e, errors.Is(e, io.EOF))
	}
	var p Patch
	e := json.Unmarshal([]byte(`{"n":"x"}`), &p)
	fmt.Println(e)
}
