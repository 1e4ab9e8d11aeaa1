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

type Job struct {
	Every Dur
	Max   *Dur
}

func main() {
	for _, s := range []string{`{"Every":"90s"}`, `{"Max":"2h"}`, `{"Every":"x"}`} {
		var j Job
		err := json.Unmarshal([]byte(s), &j)
		b, _ := json.Marshal(j)
		fmt.Println(j.Every, string(b), err)
	}
}
