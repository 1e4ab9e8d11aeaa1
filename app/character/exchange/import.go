// Package exchange brings in the characters that other programs make, with their
// lorebooks, sprite packs and voices, and writes any character out for them. It fetches
// nothing, and runs nothing that a file holds.
package exchange

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"tomo/app/bundle"
	"tomo/app/character"
	"tomo/app/character/loose"
	"tomo/app/character/lore"
	"tomo/app/character/picture"
	"tomo/app/character/tavern"
)

// A Kind is what a file turns out to hold.
type Kind string

const (
	Character Kind = "character"
	// The rest are added to a character.
	Lorebook Kind = "lorebook"
	Sprites  Kind = "sprite pack"
	Voice    Kind = "voice"
)

// Limits on an archive or a folder. A voice's models are most of its bytes.
func limits() bundle.Limits { return bundle.Limits{Of: "a character", Files: 4096, Bytes: 4 << 30} }

// An Imported is what an import has done.
type Imported struct {
	Kind      Kind
	Character character.Character // the new one, or the one that was added to
	Count     int                 // of a lorebook's entries, a pack's pictures or a voice's clips
	Notes     []string            // what was left out, and why
}

// An importer reads one file or folder.
type importer struct {
	Imported
	ctx   context.Context
	shelf character.Shelf
	into  string
	stem  string // the file's name without its extension
}

// Import adds a character to the shelf, or adds to the character into. It does so whole,
// or changes nothing.
func Import(ctx context.Context, shelf character.Shelf, source, into string) (Imported, error) {
	name := filepath.Base(source)
	im := &importer{ctx: ctx, shelf: shelf, into: into, stem: strings.TrimSuffix(name, filepath.Ext(name))}
	if err := im.open(source); err != nil {
		if failed, ok := err.(*fs.PathError); ok && failed.Path == source { //nolint:errorlint // a wrapped one has more to say
			err = failed.Err
		}
		return Imported{}, fmt.Errorf("%s cannot be imported: %w", name, err)
	}
	return im.Imported, nil
}

func (im *importer) create(fill func(*character.Draft) error) (err error) {
	im.Kind = Character
	im.Character, err = im.shelf.Create(fill)
	return err
}

func (im *importer) add(kind Kind, change func(*character.Draft) error) (err error) {
	im.Kind = kind
	im.Character, err = im.shelf.Edit(im.into, change)
	return err
}

func (im *importer) note(text string) {
	if !slices.Contains(im.Notes, text) {
		im.Notes = append(im.Notes, text)
	}
}

// open goes by content, since sites serve cards under any name, and some put a picture
// ahead of a zip file.
func (im *importer) open(source string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	} else if !info.IsDir() && !info.Mode().IsRegular() {
		return errors.New("it is neither a file nor a folder")
	}
	files, err := bundle.Open(source, limits())
	if err == nil {
		return errors.Join(im.bundle(files), files.Close())
	} else if !errors.Is(err, bundle.ErrNotZip) {
		return err
	}
	data, err := readFile(os.DirFS(filepath.Dir(source)), filepath.Base(source))
	switch {
	case bytes.HasPrefix(data, []byte("PK")):
		return errors.New("the archive is cut off or damaged; download it again")
	case err != nil:
		return err
	case len(data) == 0:
		return errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte(tavern.PNGSignature)):
		return im.png(data)
	}
	if _, format, err := image.DecodeConfig(bytes.NewReader(data)); err == nil {
		return fmt.Errorf("it is a %s picture with no character card in it; get the card as PNG, JSON or CHARX", strings.ToUpper(format))
	}
	return im.json(data)
}

// readFile reads a file of a card's size. For a larger one it returns the start, and an error.
func readFile(files fs.FS, name string) ([]byte, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, tavern.MaxSize+1))
	if len(data) > tavern.MaxSize {
		err = fmt.Errorf("%s is larger than the limit of %d MiB", name, tavern.MaxSize>>20)
	}
	return data, err
}

func readJSON(files fs.FS, name string) (doc loose.Object, err error) {
	data, err := readFile(files, name)
	if err != nil {
		return nil, err
	}
	if doc, err = loose.Parse(data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return doc, nil
}

// loreFolder holds the lorebooks that are added to a character.
const loreFolder = "lorebooks"

var errUnknown = errors.New("it is not a character card, a lorebook, a sprite pack, or a Sakura character or voice")

func (im *importer) json(data []byte) error {
	doc, err := loose.Parse(data)
	switch {
	case errors.Is(err, loose.ErrNotJSON) && utf8.Valid(data) && bytes.Contains(data, []byte(`": `)):
		return errors.New(`it holds more than JSON; a card or a lorebook begins with "{"`)
	case errors.Is(err, loose.ErrNotJSON):
		return errUnknown
	case err != nil:
		return err
	case tavern.Recognize(doc):
		return im.create(func(d *character.Draft) error { return im.card(d, tavern.Card{Object: doc}, tavern.PNG{}) })
	case lore.Find(doc) == nil:
		return errUnknown
	}
	if im.Count, err = lore.Count(lore.Find(doc)); err != nil {
		return err
	} else if im.Count == 0 {
		return errors.New("its lorebook has no entries")
	}
	return im.add(Lorebook, func(d *character.Draft) error {
		for _, name := range d.Lorebooks {
			if had, _ := fs.ReadFile(d.Files, name); bytes.Equal(had, data) {
				return nil
			}
		}
		stored, err := d.Add(path.Join(loreFolder, cmp.Or(character.ExpressionName(im.stem), "book")+".json"), bytes.NewReader(data))
		d.Lorebooks = append(d.Lorebooks, stored)
		return err
	})
}

func (im *importer) bundle(files bundle.Bundle) error {
	switch {
	case files.Has(character.FileName) || files.Has(CardFile):
		return im.create(func(d *character.Draft) error { return im.folder(d, files) })
	case files.Has(manifestFile):
		return im.sakura(files)
	case files.Has("plugin.yaml"):
		return errors.New("it is a plugin; install it on the Plugins page, or with tomo plugin install")
	}
	return im.sprites(files)
}

// folder takes a CHARX, a character of Tomo's own, or one that is both.
func (im *importer) folder(d *character.Draft, files bundle.Bundle) (err error) {
	var own character.Character
	if files.Has(character.FileName) { // a fault shows before gigabytes are copied
		if own, err = character.Load(im.stem, files, ""); err != nil {
			return err
		}
	}
	for _, name := range files.Names {
		if name != character.FileName {
			if _, err := im.copy(d, files, name, name); err != nil {
				return err
			}
		}
	}
	if files.Has(character.FileName) {
		d.Become(own)
		return checkPictures(own)
	}
	doc, err := readJSON(files, CardFile)
	if err != nil {
		return err
	} else if !tavern.Recognize(doc) {
		return fmt.Errorf("its %s is not a character card", CardFile)
	}
	return im.card(d, tavern.Card{Object: doc}, tavern.PNG{})
}

func checkPictures(c character.Character) error {
	for _, expression := range c.Expressions() {
		for _, file := range append([]string{c.Portraits[expression]}, c.Variants[expression]...) {
			if _, err := picture.Decode(c.Files, file); err != nil {
				return err
			}
		}
	}
	return nil
}

// copy adds a file to a draft, and returns its path there.
func (im *importer) copy(d *character.Draft, files fs.FS, name, as string) (string, error) {
	if err := im.ctx.Err(); err != nil {
		return "", err
	}
	f, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	stored, err := d.Add(as, f)
	if err != nil {
		return "", fmt.Errorf("%s cannot be unpacked: %w", name, err)
	}
	return stored, nil
}
