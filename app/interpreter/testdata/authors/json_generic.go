package main

import (
	"encoding/json"
	"fmt"
)

type Page[T any] struct {
	Items []T     `json:"items"`
	Next  *string `json:"next"`
}

type User struct {
	Name string `json:"name"`
}

func decode[T any](s string) (v T, err error) { err = json.Unmarshal([]byte(s), &v); return }

func main() {
	p, err := decode[Page[User]](`{"items":[{"name":"a"}]}`)
	fmt.Printf("%+v %v\n", p, err)
	fmt.Println(decode[map[string][2]int](`{"a":[1,2,3]}`))
	b, _ := json.Marshal(Page[Page[int]]{Items: []Page[int]{{Items: []int{1}}}})
	fmt.Println(string(b))
}
