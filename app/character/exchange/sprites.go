package exchange

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"tomo/app/bundle"
	"tomo/app/character"
	"tomo/app/character/picture"
	"tomo/app/character/tavern"
	"tomo/pluginapi"
)

// sprites takes pictures named label.png, label-1.png or label.other.png.
func (im *importer) sprites(files bundle.Bundle) error {
	var names []string
	labels := map[string]bool{}
	for _, name := range files.Names {
		switch {
		case !slices.Contains(picture.Extensions(), strings.ToLower(path.Ext(name))):
		case strings.Contains(name, "/"):
			im.note("The pictures in its folders are left out. Import such a folder to use them.")
		case spriteLabel(name) != "":
			names, labels[spriteLabel(name)] = append(names, name), true
		}
	}
	if card := cardAmong(files); card != "" {
		return fmt.Errorf("it holds the character card %s; import that file by itself, and then any sprites", card)
	} else if im.Count = len(names); len(names) == 0 {
		return errUnknown
	} else if len(labels) > character.MaxExpressions { // which also tells a pack from a folder of photographs
		return fmt.Errorf("a sprite pack may have %d expressions, and this one has %d", character.MaxExpressions, len(labels))
	}
	slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) }) // each before its variants
	return im.add(Sprites, func(d *character.Draft) error {
		var faces []picture.Face
		folder := d.FreePath("sprites")
		for _, name := range names {
			stored, err := im.copy(d, files, name, path.Join(folder, name))
			if err != nil {
				return err
			}
			faces = append(faces, picture.Face{Expression: spriteLabel(name), File: stored})
		}
		return picture.Dress(d, faces)
	})
}

// cardAmong names a file that is a card, since its picture is no expression of another
// character. Sprites that were painted over a card may all have it still, and neutral is then among them.
func cardAmong(files bundle.Bundle) (card string) {
	for _, name := range files.Names {
		if strings.Contains(name, "/") || !isCard(files, name) {
			continue
		} else if spriteLabel(name) == pluginapi.ExpressionNeutral {
			return ""
		}
		card = cmp.Or(card, name)
	}
	return card
}

func isCard(files fs.FS, name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".json":
		doc, _ := readJSON(files, name)
		return doc.Has("spec", "first_mes", "char_name") && tavern.Recognize(doc) // a pack may describe itself
	case ".png":
		data, _ := readFile(files, name) // what cannot be read fails later, as a picture
		file, _ := tavern.ReadPNG(data)
		cards, _ := file.Cards()
		return len(cards) > 0
	}
	return false
}

func spriteLabel(name string) string {
	return character.ExpressionName(name[:strings.IndexAny(name, "-.")])
}
