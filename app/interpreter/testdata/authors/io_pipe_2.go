package main

import (
	"encoding/json"
	"fmt"
	"io"
)

type Ev struct{ N int }

type Done struct{ At int }

func (d Done) Error() string { return fmt.Sprint("done at ", d.At) }

func main() {
	r, w := io.Pipe()
	go func() {
		e := json.NewEncoder(w)
		for i := range 3 {
			e.Encode(Ev{i})
		}
		w.CloseWithError(Done{3})
	}()
	d := json.NewDecoder(r)
	for {
		var e Ev
		if err := d.Decode(&e); err != nil {
			x, ok := err.(Done)
			fmt.Println(err, x.At, ok, err == Done{3})
			break
		}
		fmt.Println(e)
	}
}
