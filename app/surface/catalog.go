package surface

import (
	"cmp"
	"slices"

	"tomo/pluginapi"
)

// A Catalog is the merged contributions of the running plugins at one moment.
type Catalog map[pluginapi.Surface][]Entry

// Merge sorts entries into a Catalog. Their order on arrival never matters.
func Merge(entries []Entry) Catalog {
	c := Catalog{}
	for _, e := range entries {
		c[e.Surface] = append(c[e.Surface], e)
	}
	for _, list := range c {
		slices.SortFunc(list, func(a, b Entry) int {
			return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Plugin, b.Plugin), cmp.Compare(a.Name, b.Name))
		})
	}
	return c
}

// All returns a surface's values, in order. T is the type that its Spec admits
// them as.
func All[T any](c Catalog, surface pluginapi.Surface) []T {
	values := make([]T, len(c[surface]))
	for i, e := range c[surface] {
		values[i] = e.Value.(T)
	}
	return values
}

// Find returns the value with that name.
func Find[T any](c Catalog, surface pluginapi.Surface, name string) (value T, ok bool) {
	for _, e := range c[surface] {
		if e.Name == name {
			return e.Value.(T), true
		}
	}
	return value, false
}
