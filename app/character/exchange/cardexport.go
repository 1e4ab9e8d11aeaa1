package exchange

import (
	"bytes"
	"cmp"
	"errors"
	"image/png"
	"io/fs"
	"slices"

	"go.yaml.in/yaml/v3"

	"tomo/app/character"
	"tomo/app/character/picture"
	"tomo/app/character/tavern"
	"tomo/chat"
	"tomo/pluginapi"
)

// cardsOf returns the card that a character came on, or a new one, and then any older form
// of it. They have its words and its lorebooks as they are now.
func cardsOf(c character.Character) (cards []tavern.Card, err error) {
	for _, name := range []string{CardFile, olderFile} {
		if doc, err := readJSON(c.Files, name); err == nil {
			cards = append(cards, tavern.Card{Object: doc})
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		} else if name == CardFile {
			cards = append(cards, tavern.New())
		}
	}
	var was character.Character
	cards[0].Fill(&was)
	was.Name = chat.Clip(was.Name, maxName) // which is no edit
	dropped := !slices.Contains(c.Lorebooks, CardFile) && len(cards[0].Book().Objects("entries")) > 0
	for i, card := range cards {
		if dropped {
			card.DropBook()
		}
		for _, name := range c.Lorebooks {
			if name != CardFile {
				book, err := c.Lorebook(name)
				if err != nil {
					return nil, err
				}
				card = card.WithBook(book)
			}
		}
		cards[i] = card.Update(was, c)
	}
	return cards, nil
}

// cardOf is cardsOf for a format that holds one card.
func cardOf(c character.Character) (tavern.Card, error) {
	cards, err := cardsOf(c)
	if err != nil {
		return tavern.Card{}, err
	}
	for _, older := range cards[1:] {
		cards[0].Complete(older)
	}
	return cards[0], nil
}

func exportJSON(c character.Character) (export, error) {
	card, err := cardOf(c)
	return plain(card.JSON()), err
}

func exportPNG(c character.Character) (export, error) {
	cards, err := cardsOf(c)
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
	cards[0] = cards[0].AtLeast(1)
	return plain(file.With(cards...)), nil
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
