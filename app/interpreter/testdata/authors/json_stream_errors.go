package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

type Rec struct {
	ID int `json:"id"`
}

func main() {
	d := json.NewDecoder(strings.NewReader(`{"id":1} {"id":"x"} {"zz":2} {"id":4}`))
	d.DisallowUnknownFields()
	for {
		var r Rec
		err := d.Decode(&r)
		if err == io.EOF {
			break
		}
		var te *json.UnmarshalTypeError
		fmt.Println(r, errors.As(err, &te), err)
	}
}
