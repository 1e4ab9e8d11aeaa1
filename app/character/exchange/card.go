package exchange

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"tomo/app/character"
	"tomo/app/character/lore"
	"tomo/app/character/picture"
	"tomo/app/character/tavern"
	"tomo/chat"
	"tomo/pluginapi"
)

// CardFile is a CHARX's card. A character keeps its card under the same name, for the
// fields that Tomo has no use for.
const CardFile = "card.json"

// olderFile keeps the V2 card of a PNG that has a V3 card too.
const olderFile = "card.chara.json"

const maxName = 80 // characters

func (im *importer) png(data []byte) error {
	file, err := tavern.ReadPNG(data)
	if err != nil {
		return err
	}
	cards, err := file.Cards()
	if err != nil {
		return err
	}
	return im.create(func(d *character.Draft) error {
		for _, older := range cards[1:] {
			if _, err := d.Add(olderFile, bytes.NewReader(older.JSON())); err != nil {
				return err
			}
		}
		return im.card(d, cards[0], file)
	})
}

// card fills a draft, which already has the files of any archive that the card came in.
func (im *importer) card(d *character.Draft, card tavern.Card, file tavern.PNG) (err error) {
	card.Fill(&d.Character)
	d.Name = im.name(d.Name)
	if d.FreePath(CardFile) == CardFile {
		if _, err := d.Add(CardFile, bytes.NewReader(card.JSON())); err != nil {
			return err
		}
	}
	if book := card.Book(); len(book.Objects("entries")) > 0 {
		if im.Count, err = lore.Count(book); err != nil {
			return err
		}
		d.Lorebooks = []string{CardFile}
	}
	if file.Picture != nil {
		if d.Avatar, err = d.Add("avatar.png", bytes.NewReader(file.Picture)); err != nil {
			return err
		}
	}
	var faces []picture.Face
	for i, asset := range card.Assets() {
		switch stored, err := im.asset(d, asset, i, file); {
		case err != nil:
			return err
		case stored != "" && asset.Expression != "":
			faces = append(faces, picture.Face{Expression: asset.Expression, File: stored})
		case stored != "":
			d.Avatar = cmp.Or(d.Avatar, stored)
		}
	}
	hasNeutral := slices.ContainsFunc(faces, func(f picture.Face) bool { return f.Expression == pluginapi.ExpressionNeutral })
	if d.Avatar != "" && hasNeutral {
		_, err = picture.Decode(d.Files, d.Avatar)
	} else if d.Avatar != "" {
		faces = append(faces, picture.Face{Expression: pluginapi.ExpressionNeutral, File: d.Avatar})
	}
	if err != nil {
		return err
	}
	return dress(d, faces)
}

func dress(d *character.Draft, faces []picture.Face) error {
	if len(faces) == 0 {
		return picture.StandIn(d)
	}
	return picture.Dress(d, faces)
}

// name is the file's if the character has none.
func (im *importer) name(given string) string {
	return cmp.Or(chat.Clip(given, maxName), chat.Clip(strings.ToValidUTF8(im.stem, ""), maxName), "Character")
}

// asset returns where a card's nth picture is in the character's folder, or "" if it is not to be had.
func (im *importer) asset(d *character.Draft, a tavern.Asset, n int, file tavern.PNG) (string, error) {
	if a.Unused {
		im.note("Some of its pictures are left unused: they are too many, or of a kind that Tomo cannot show.")
		return "", nil
	}
	name, embedded := a.Embedded()
	data := file.Assets[name]
	switch _, encoded, isData := strings.Cut(a.URI, ";base64,"); {
	case embedded && data == nil:
		if !fs.ValidPath(name) {
			return "", fmt.Errorf("it names a picture outside its folder: %s", chat.Clip(a.URI, maxName))
		} else if _, err := fs.Stat(d.Files, name); err == nil {
			return name, nil
		}
		im.note("Some of the pictures that the card names are not in the file.")
		return "", nil
	case isData && strings.HasPrefix(a.URI, "data:"):
		data, _ = tavern.FromBase64(encoded) // one that is damaged fails as a picture
	case strings.HasPrefix(a.URI, "http"):
		im.note("Some of its pictures are on the web, and are not fetched.")
		fallthrough
	case !embedded:
		return "", nil
	}
	return d.Add(fmt.Sprintf("portraits/%d-%s.%s", n, cmp.Or(a.Expression, "avatar"), cmp.Or(character.ExpressionName(a.Ext), "png")), bytes.NewReader(data))
}
