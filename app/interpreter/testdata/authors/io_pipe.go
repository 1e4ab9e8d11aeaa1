package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

type Ev struct{ N int }

func main() {
	r, w := io.Pipe()
	go func() {
		e := json.NewEncoder(w)
		for i := range 3 {
			e.Encode(Ev{i})
		}
		w.CloseWithError(errors.New("cut"))
	}()
	s := bufio.NewScanner(r)
	for s.Scan() {
		fmt.Println(s.Text())
	}
	fmt.Println(s.Err())
}
