package exchange

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"tomo/app/bundle"
	"tomo/app/character"
	"tomo/app/character/picture"
)

// An export writes a file's content.
type export func(io.Writer) error

// Export writes a character in the format that the file's extension names, and replaces
// a file that is there only once the new one is whole.
func Export(c character.Character, file string) error {
	prepare := map[string]func(character.Character) (export, error){
		".png": exportPNG, ".json": exportJSON, ".charx": exportCHARX, ".char": exportChar, ".voice": exportVoice,
	}[strings.ToLower(filepath.Ext(file))]
	if prepare == nil {
		return fmt.Errorf("%s must end in .png, .json or .charx for a card, or in .char or .voice for Sakura", filepath.Base(file))
	}
	write, err := prepare(c)
	if err == nil {
		r, w := io.Pipe()
		defer func() { _ = r.Close() }() // which ends the writer if the file has failed
		go func() { w.CloseWithError(write(w)) }()
		err = atomic.WriteFile(file, r)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be exported: %w", c.Name, err)
	}
	return nil
}

func plain(data []byte) export {
	return func(w io.Writer) error {
		_, err := io.Copy(w, bytes.NewReader(data))
		return err
	}
}

func copied(files fs.FS, name string) export {
	return func(w io.Writer) error {
		f, err := files.Open(name)
		if err != nil {
			return err
		}
		defer f.Close()
		_, err = io.Copy(w, f)
		return err
	}
}

// An archive is the files of a zip file, by name.
type archive map[string]export

// packFolder returns a character's files, with a prefix to their names. What the user has
// added and may since have dropped is not handed on: lorebooks go out in a card.
func packFolder(c character.Character, prefix string) (archive, error) {
	files, err := bundle.List(c.Files, limits())
	packed := archive{}
	for _, name := range files.Names {
		if !picture.Discarded(c, name) && path.Dir(name) != loreFolder && name != olderFile {
			packed[prefix+name] = copied(files, name)
		}
	}
	return packed, err
}

func (a archive) write(w io.Writer) error {
	zipped := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(a)) {
		entry, err := zipped.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			err = a[name](entry)
		}
		if err != nil {
			return err
		}
	}
	return zipped.Close()
}
