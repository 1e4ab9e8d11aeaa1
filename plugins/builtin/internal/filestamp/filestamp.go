// Package filestamp tells, without reading a file, whether it has changed. It imports only
// the standard library.
package filestamp

import (
	"io/fs"
	"os"
)

// Same compares two results of a Stat. Nil stands for a file that is not there.
func Same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	embedded := a.Sys() == nil
	return a.Name() == b.Name() && a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime()) && (embedded || os.SameFile(a, b))
}
