package main

import (
	"errors"
	"fmt"
	"strconv"
)

type St struct{ N int }

func (s St) Error() string { return "status " + strconv.Itoa(s.N) }

func (s St) Is(t error) bool { o, ok := t.(St); return ok && o.N/100 == s.N/100 }

func try(n int) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("try: %w", err)
		}
	}()
	if n >= 400 {
		return St{n}
	}
	return nil
}

func main() {
	for _, n := range []int{200, 404, 503} {
		err := try(n)
		var s St
		ok := errors.As(err, &s)
		fmt.Println(err, errors.Is(err, St{500}), ok, s.N)
	}
}
