package exchange

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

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

const maxName = 80 // characters

func (im *importer) png(data []byte) error {
	file, err := tavern.ReadPNG(data)
	if err != nil {
		return err
	}
	card, err := file.Card()
	if err != nil {
		return err
	}
	return im.create(func(d *character.Draft) error { return im.card(d, card, file) })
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
	for _, asset := range card.Assets() {
		switch stored, err := im.asset(d, asset, file); {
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

// asset returns where a picture is in the character's folder, or "" if it is not to be had.
func (im *importer) asset(d *character.Draft, a tavern.Asset, file tavern.PNG) (string, error) {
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
	return d.Add("portraits/"+cmp.Or(a.Expression, "avatar")+"."+cmp.Or(character.ExpressionName(a.Ext), "png"), bytes.NewReader(data))
}

// cardOf returns the card that a character came on, or a new one, with its words and its
// lorebooks as they are now.
func cardOf(c character.Character) (tavern.Card, error) {
	card := tavern.New()
	if doc, err := readJSON(c.Files, CardFile); err == nil {
		card.Object = doc
	} else if !errors.Is(err, fs.ErrNotExist) {
		return card, err
	}
	if !slices.Contains(c.Lorebooks, CardFile) && len(card.Book().Objects("entries")) > 0 {
		card.DropBook()
	}
	for _, name := range c.Lorebooks {
		if name != CardFile {
			book, err := c.Lorebook(name)
			if err != nil {
				return card, err
			}
			card = card.WithBook(book)
		}
	}
	return card.Update(c), nil
}

func exportJSON(c character.Character) (export, error) {
	card, err := cardOf(c)
	return plain(card.JSON()), err
}

func exportPNG(c character.Character) (export, error) {
	card, err := cardOf(c)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(c.Avatar, c.Portraits[pluginapi.ExpressionNeutral])
	data, _ := readFile(c.Files, name) // Decode says what is wrong
	file, err := tavern.ReadPNG(data)
	if err != nil {
		pixels, err := picture.Decode(c.Files, name)
		if err != nil {
			return nil, err
		}
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, pixels); err != nil {
			return nil, err
		}
		file.Picture = encoded.Bytes()
	}
	return plain(file.With(card.AtLeast(1))), nil
}

// exportCHARX packs the whole folder, so another Tomo loses nothing.
func exportCHARX(c character.Character) (export, error) {
	card, err := cardOf(c)
	if err != nil {
		return nil, err
	}
	packed, err := packFolder(c, "")
	if err != nil {
		return nil, err
	}
	own := c
	if own.Lorebooks = nil; len(c.Lorebooks) > 0 {
		own.Lorebooks = []string{CardFile} // which now holds them all
	}
	text, err := yaml.Marshal(own)
	packed[character.FileName], packed[CardFile] = plain(text), plain(card.Embedding(c).JSON())
	return packed.write, err
}
