//go:build !windows

package cli

// alert leaves an error to standard error, which every program has here.
func alert(error) {}
