package main

import (
	"encoding/json"
	"fmt"
)

type Opt[T any] struct {
	v  T
	ok bool
}

func (o Opt[T]) MarshalJSON() ([]byte, error) {
	if !o.ok {
		return []byte("null"), nil
	}
	return json.Marshal(o.v)
}

func (o *Opt[T]) UnmarshalJSON(b []byte) error { o.ok = true; return json.Unmarshal(b, &o.v) }

func Decode[T any](s string) (v T, err error) { err = json.Unmarshal([]byte(s), &v); return }

type Patch struct {
	N Opt[int]
	S Opt[[]string]
}

func main() {
	p, err := Decode[Patch](`{"S":["a"]}`)
	fmt.Printf("%+v %v\n", p, err)
	b, _ := json.Marshal(p)
	fmt.Println(string(b))
	fmt.Println(Decode[map[string]int](`{"a":1}`))
}
