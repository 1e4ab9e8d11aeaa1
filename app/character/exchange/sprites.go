package exchange

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"tomo/app/bundle"
	"tomo/app/character"
	"tomo/app/character/picture"
)

// maxSprites also tells a pack from a folder of photographs.
const maxSprites = 128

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
	if im.Count = len(names); len(names) == 0 {
		return errUnknown
	} else if len(labels) > maxSprites {
		return fmt.Errorf("a sprite pack may have %d expressions, and this one has %d", maxSprites, len(labels))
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

func spriteLabel(name string) string {
	return character.ExpressionName(name[:strings.IndexAny(name, "-.")])
}
