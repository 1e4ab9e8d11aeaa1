package main

import (
	"encoding/json"
	"fmt"
)

type Cfg struct {
	Name string
	Vol  int
}

func (c *Cfg) UnmarshalJSON(b []byte) error {
	type plain Cfg
	p := plain{Vol: 5}
	if err := json.Unmarshal(b, &p); err != nil {
		return err
	}
	*c = Cfg(p)
	return nil
}

func (c Cfg) MarshalJSON() ([]byte, error) {
	type plain Cfg
	return json.Marshal(struct {
		plain
		Loud bool
	}{plain(c), c.Vol > 6})
}

func main() {
	var cs []Cfg
	fmt.Println(json.Unmarshal([]byte(`[{"Name":"a"},{"vol":9}]`), &cs))
	fmt.Println(cs)
	b, err := json.Marshal(cs)
	fmt.Println(string(b), err)
}
