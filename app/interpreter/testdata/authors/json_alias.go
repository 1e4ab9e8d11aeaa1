package main

import (
	"encoding/json"
	"fmt"
)

type U struct {
	Name string
	Age  int
}

func (u U) MarshalJSON() ([]byte, error) {
	type plain U
	return json.Marshal(struct {
		plain
		Adult bool
	}{plain(u), u.Age > 17})
}

func (u *U) UnmarshalJSON(b []byte) error {
	type plain U
	p := plain{Age: 30}
	err := json.Unmarshal(b, &p)
	*u = U(p)
	return err
}

func main() {
	var us []U
	fmt.Println(json.Unmarshal([]byte(`[{"Name":"a"},{"Age":3}]`), &us))
	fmt.Println(us)
	b, err := json.Marshal(us)
	fmt.Println(string(b), err)
}
