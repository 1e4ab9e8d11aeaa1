package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

type Dur struct{ time.Duration }

func (d Dur) MarshalJSON() ([]byte, error) { return json.Marshal(d.String()) }

func (d *Dur) UnmarshalJSON(b []byte) (err error) {
	d.Duration, err = time.ParseDuration(strings.Trim(string(b), `"`))
	return
}

type Cfg struct {
	Every Dur
	More  []Dur
	Opt   *Dur
}

func main() {
	var c Cfg
	fmt.Println(json.Unmarshal([]byte(`{"Every":"90s","More":["1h"],"Opt":"2ms"}`), &c))
	fmt.Println(c)
	b, _ := json.Marshal(map[string]any{"c": c})
	fmt.Println(string(b))
	fmt.Println(json.Unmarshal([]byte(`{"Every":"x"}`), &c))
}
