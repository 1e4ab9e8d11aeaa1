// Package cmp is the standard package's generic functions, as source for plugins.
package cmp

import "cmp"

func Less[T cmp.Ordered](x, y T) bool { return x < y || x != x && y == y }

func Compare[T cmp.Ordered](x, y T) int {
	switch {
	case Less(x, y):
		return -1
	case Less(y, x):
		return 1
	}
	return 0
}

func Or[T comparable](values ...T) (none T) {
	for _, v := range values {
		if v != none {
			return v
		}
	}
	return none
}
