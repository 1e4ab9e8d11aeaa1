package main

import (
	"encoding/json"
	"fmt"
)

type Meta struct {
	ID   int
	Note string
}

type Audit struct {
	ID int
	By string
}

type Doc struct {
	Meta
	*Audit
	Note string
}

func main() {
	for _, d := range []Doc{{Meta{1, "in"}, &Audit{2, "me"}, "out"}, {}} {
		b, _ := json.Marshal(d)
		fmt.Println(string(b))
	}
	var d Doc
	json.Unmarshal([]byte(`{"By":"x","Note":"n","ID":3}`), &d)
	fmt.Println(d.Meta, *d.Audit, d.Note)
}
