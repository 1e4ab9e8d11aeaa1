// Package assets holds the files that are built into the program. It imports
// only the standard library.
package assets

import (
	"embed"
	"io/fs"
)

//go:embed character icon.png lang
var files embed.FS

// Character returns the default character's folder.
func Character() fs.FS {
	dir, _ := fs.Sub(files, "character") // fails only for a malformed name
	return dir
}

// Translations returns a JSON file for each language but English.
func Translations() fs.FS {
	dir, _ := fs.Sub(files, "lang")
	return dir
}

// Icon returns the program's icon, a PNG.
func Icon() []byte {
	data, _ := files.ReadFile("icon.png") // the build fails without it
	return data
}
