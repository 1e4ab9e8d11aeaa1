// Package errors is the standard package's generic functions, as source for plugins.
package errors

import "errors"

func AsType[E error](err error) (found E, ok bool) {
	ok = errors.As(err, &found)
	return found, ok
}
