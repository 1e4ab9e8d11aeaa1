package main

import (
	"errors"
	"fmt"
	"strconv"
)

func parse[T int | bool | float64](s string) (v T, err error) {
	switch p := any(&v).(type) {
	case *int:
		*p, err = strconv.Atoi(s)
	case *bool:
		*p, err = strconv.ParseBool(s)
	case *float64:
		*p, err = strconv.ParseFloat(s, 64)
	}
	return
}

func main() {
	for _, s := range []string{"1", "2.5", "true"} {
		fmt.Println(parse[int](s))
		fmt.Println(parse[bool](s))
		fmt.Println(parse[float64](s))
	}
	_, err := parse[int]("99999999999999999999")
	var ne *strconv.NumError
	if errors.As(err, &ne) {
		fmt.Println(ne.Func, ne.Err == strconv.ErrRange)
	}
}
