package main

import (
	"errors"
	"fmt"
	"strconv"
)

type Multi []error

func (m Multi) Error() string { return fmt.Sprint(len(m), " errors") }

func (m Multi) Unwrap() []error { return m }

func parse(ss ...string) error {
	var m Multi
	for _, s := range ss {
		if _, err := strconv.ParseInt(s, 10, 8); err != nil {
			m = append(m, err)
		}
	}
	if m == nil {
		return nil
	}
	return m
}

func main() {
	fmt.Println(parse("1"))
	e := parse("x", "999")
	var n *strconv.NumError
	fmt.Println(e, errors.Is(e, strconv.ErrRange), errors.As(e, &n))
	fmt.Println(n.Num, n)
}
