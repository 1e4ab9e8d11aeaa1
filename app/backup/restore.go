package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tomo/app/settings"
	"tomo/app/storage"
)

// staging is where a backup is unpacked, in each root, so that a rename puts it in place.
func (r root) staging() string { return filepath.Join(r.dir, ".restoring-"+r.name) }

// Stage unpacks a backup out of sight and checks all of it. It changes no data.
func (h Home) Stage(ctx context.Context, file string) (err error) {
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("%s cannot be restored, and nothing has changed: %w", file, err), h.Unstage())
		}
	}()
	archive, err := zip.OpenReader(file)
	if errors.Is(err, zip.ErrFormat) {
		return errors.New("it is not a zip file, or has been cut short")
	} else if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }() // it is only read
	if err := checkLabel(archive); err != nil {
		return err
	}
	var size uint64
	for _, f := range archive.File {
		if size += min(f.UncompressedSize64, maxBytes+1); size > maxBytes || len(archive.File) > maxFiles {
			return errTooLarge
		}
	}
	if err := h.Unstage(); err != nil {
		return err
	}
	for _, f := range archive.File {
		if err := errors.Join(ctx.Err(), h.stage(f)); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}

// Unstage drops what Stage has unpacked.
func (h Home) Unstage() (err error) {
	for _, r := range h.roots() {
		err = errors.Join(err, os.RemoveAll(r.staging()))
	}
	return err
}

func checkLabel(archive fs.FS) error {
	var made label
	file, err := archive.Open(labelName)
	if err != nil {
		return fmt.Errorf("it is no backup of Tomo's, as it has no %s", labelName)
	}
	defer file.Close()
	if err = json.NewDecoder(io.LimitReader(file, 1<<16)).Decode(&made); err == nil && made.Format != format {
		err = fmt.Errorf("it has format %d, from Tomo %s, and this one reads %d", made.Format, made.Version, format)
	}
	return err
}

func (h Home) stage(f *zip.File) error {
	if f.Name == labelName || f.Mode().IsDir() {
		return nil
	}
	rootName, inside, _ := strings.Cut(f.Name, "/")
	entry, _, _ := strings.Cut(inside, "/")
	_, err := filepath.Localize(strings.ToValidUTF8(inside, "_")) // a user's files may have names in any encoding
	roots := h.roots()
	i := slices.IndexFunc(roots, func(r root) bool { return r.name == rootName && slices.Contains(r.entries, entry) })
	if err != nil || i < 0 || !f.Mode().IsRegular() || isScratch(f.Name) {
		return errors.New("a backup holds no such file")
	}
	file := filepath.Join(roots[i].staging(), filepath.FromSlash(inside))
	switch err := unpack(f, file); {
	case err != nil:
		return err
	case f.Name == "config/settings.yaml":
		return settings.Open(file).Err()
	case f.Name == "data/tomo.db":
		return storage.AdoptHistory(file)
	case isDatabase(f.Name):
		return storage.AdoptStore(file)
	}
	return nil
}

func unpack(f *zip.File, file string) error {
	content, err := f.Open() // which checks the length and the checksum
	if err != nil {
		return err
	}
	defer content.Close()
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, private(f.Mode()))
	if err != nil {
		return err
	}
	_, err = io.Copy(out, content)
	return errors.Join(err, out.Close(), os.Chtimes(file, f.Modified, f.Modified))
}
