package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

type Row struct {
	Sum float64
	N   int
}

func main() {
	rs, err := csv.NewReader(strings.NewReader("a,1.5\n\"b,c\",2\na,3\n")).ReadAll()
	fmt.Println(rs, err)
	m := map[string]Row{}
	for _, r := range rs {
		v, _ := strconv.ParseFloat(r[1], 64)
		x, seen := m[r[0]]
		x.Sum += v
		x.N++
		m[r[0]] = x
		fmt.Println(seen, x)
	}
	var b bytes.Buffer
	w := tabwriter.NewWriter(&b, 0, 0, 2, '.', 0)
	for _, k := range slices.Sorted(maps.Keys(m)) {
		fmt.Fprintf(w, "%s\t%.2f\n", k, m[k].Sum/float64(m[k].N))
	}
	w.Flush()
	fmt.Print(&b)
}
