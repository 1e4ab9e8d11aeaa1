package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

func walk(p string, v any) {
	switch v := v.(type) {
	case map[string]any:
		for _, k := range slices.Sorted(maps.Keys(v)) {
			walk(p+"."+k, v[k])
		}
	case []any:
		for i, e := range v {
			walk(fmt.Sprint(p, "/", i), e)
		}
	case nil:
		fmt.Println(p, "null")
	case float64, bool:
		fmt.Printf("%s %T %v\n", p, v, v)
	default:
		fmt.Printf("%s %q\n", p, v)
	}
}

func main() {
	var v any
	json.Unmarshal([]byte(`{"a":[1,true,null,{"b":"c"}],"z":1e21}`), &v)
	walk("", v)
}
