package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

type Level int

func (l Level) MarshalText() ([]byte, error) { return []byte(strings.Repeat("*", int(l))), nil }

func (l *Level) UnmarshalText(b []byte) error {
	if len(b) > 3 {
		return errors.New("too high")
	}
	*l = Level(len(b))
	return nil
}

func main() {
	b, err := json.Marshal(map[Level][]Level{1: {2, 3}, 2: nil})
	fmt.Println(string(b), err)
	var m map[Level][]Level
	err = json.Unmarshal(b, &m)
	fmt.Println(m, err)
	var l Level
	fmt.Println(json.Unmarshal([]byte(`"*****"`), &l))
}
