package main

import (
	"fmt"
	"time"
)

func main() {
	t := time.Date(2024, 1, 31, 22, 30, 0, 0, time.FixedZone("JST", 9*3600))
	for i := range 4 {
		n := t.AddDate(0, i, 0)
		switch n.Weekday() {
		case time.Saturday, time.Sunday:
			fmt.Println("rest", n)
		default:
			fmt.Println(n.Format(time.RFC1123), n.Sub(t), n.Month()+1)
		}
	}
	d := time.Duration(1.5 * float64(time.Hour))
	fmt.Println(d/4, d.Minutes(), t.Add(-d).UTC().Truncate(time.Hour))
	_, err := time.Parse(time.DateOnly, "2023-02-30")
	fmt.Println(err)
}
