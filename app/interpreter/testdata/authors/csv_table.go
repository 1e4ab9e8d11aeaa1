package main

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
)

type Row struct {
	N string
	V float64
}

func main() {
	recs, err := csv.NewReader(strings.NewReader("tea,1.5\n\"a, b\",20\n")).ReadAll()
	fmt.Println(recs, err)
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 4, 2, '.', 0)
	for _, r := range recs {
		x := Row{N: r[0]}
		x.V, err = strconv.ParseFloat(r[1], 64)
		fmt.Fprintf(w, "%s\t%6.2f\t%v\n", x.N, x.V, err)
	}
	w.Flush()
	fmt.Print(&b)
}
