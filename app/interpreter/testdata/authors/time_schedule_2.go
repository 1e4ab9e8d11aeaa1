package main

import (
	"encoding/json"
	"fmt"
	"time"
)

type Day struct{ time.Time }

type Mins time.Duration

func (d Day) Next() Day {
	for d.Time = d.AddDate(0, 0, 1); d.Weekday()%6 == 0; d.Time = d.Add(24 * time.Hour) {
	}
	return d
}

func (m Mins) String() string { return fmt.Sprintf("%.1fmin", time.Duration(m).Minutes()) }

func main() {
	d := Day{time.Date(2024, 2, 28, 9, 0, 0, 0, time.UTC)}
	for i := range 4 {
		n := d.Next()
		fmt.Println(n, n.Format("Mon Jan 2"), Mins(n.Sub(d.Time)), time.Duration(i)*time.Second/4)
		d = n
	}
	b, _ := json.Marshal(d)
	fmt.Println(string(b), 1.5*60*time.Second)
}
