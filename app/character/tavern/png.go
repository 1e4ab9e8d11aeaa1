package tavern

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"tomo/app/character/loose"
)

// MaxSize is the limit on a card's file, and on all of a PNG's text once it is inflated.
const MaxSize = 64 << 20

// PNGSignature begins every PNG.
const PNGSignature = "\x89PNG\r\n\x1a\n"

// The keywords of a PNG's text chunks, in lower case.
const (
	keywordV3    = "ccv3"
	keywordV2    = "chara"
	keywordAsset = "chara-ext-asset_"
)

// A PNG is a picture with its card taken out.
type PNG struct {
	Picture []byte
	Assets  map[string][]byte // those that __asset: addresses name
	cards   map[string][]byte // by keyword
}

// ReadPNG walks the chunks of a PNG.
func ReadPNG(data []byte) (PNG, error) {
	rest, ok := bytes.CutPrefix(data, []byte(PNGSignature))
	if !ok {
		return PNG{}, errors.New("it is not a PNG")
	}
	p := PNG{Picture: []byte(PNGSignature), Assets: map[string][]byte{}, cards: map[string][]byte{}}
	const framing = 12 // a length, a kind and a checksum
	for kind, room := "", MaxSize; kind != "IEND"; {
		if len(rest) < framing || int64(binary.BigEndian.Uint32(rest)) > int64(len(rest)-framing) {
			return p, errors.New("the PNG is cut off before its end; download it again")
		}
		chunk := rest[:framing+binary.BigEndian.Uint32(rest)]
		kind, rest = string(chunk[4:8]), rest[len(chunk):]
		keyword, body, _ := bytes.Cut(chunk[8:len(chunk)-4], []byte{0})
		name := ""
		if kind == "tEXt" || kind == "zTXt" || kind == "iTXt" {
			name = strings.ToLower(string(keyword))
		}
		isCard := name == keywordV2 || name == keywordV3
		if !isCard {
			p.Picture = append(p.Picture, chunk...)
		}
		if !isCard && !strings.HasPrefix(name, keywordAsset) {
			continue
		}
		text, err := chunkText(kind, body, room)
		if err != nil {
			return p, fmt.Errorf("the PNG's %q chunk cannot be read: %w", keyword, err)
		}
		if room -= len(text); !isCard {
			p.Assets[strings.TrimPrefix(string(keyword[len(keywordAsset):]), ":")], _ = FromBase64(string(text)) // one that is damaged fails as a picture
		} else if p.cards[name] == nil {
			p.cards[name] = text
		}
	}
	return p, nil
}

// chunkText returns the text in what follows a chunk's keyword.
func chunkText(kind string, body []byte, room int) ([]byte, error) {
	compressed := kind == "zTXt"
	switch {
	case compressed:
		body = body[min(1, len(body)):]
	case kind == "iTXt":
		fields := bytes.SplitN(body[min(2, len(body)):], []byte{0}, 3) // a language, a translated keyword and the text
		if len(fields) < 3 {
			return nil, io.ErrUnexpectedEOF
		}
		compressed, body = body[0] == 1, fields[2]
	}
	if !compressed {
		return body, nil
	}
	inflater, err := zlib.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(inflater, int64(room)+1))
	if len(text) > room {
		return nil, fmt.Errorf("it inflates past the limit of %d MiB", MaxSize>>20)
	}
	return text, err
}

// FromBase64 takes either alphabet, with or without padding and line breaks.
func FromBase64(text string) ([]byte, error) {
	return base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "", " ", "", "\t", "", "\x00", "", "\ufeff", "").Replace(text))
}

// Cards returns the forms of the card that can be read, the newest first. There are one or two.
func (p PNG) Cards() (cards []Card, first error) {
	for _, keyword := range []string{keywordV3, keywordV2} {
		text, found := p.cards[keyword]
		if !found {
			continue
		}
		doc, err := loose.Parse(text)
		if errors.Is(err, loose.ErrNotJSON) {
			if text, err = FromBase64(string(text)); err == nil {
				doc, err = loose.Parse(text)
			}
		}
		if err == nil {
			cards = append(cards, Card{doc})
		} else {
			first = cmp.Or(first, fmt.Errorf("the card in this PNG is damaged: %w", err))
		}
	}
	if len(cards) > 0 {
		return cards, nil
	}
	return nil, cmp.Or(first, errors.New("this PNG has no character card in it; chat apps and picture editors take the card out, so get the original file"))
}

// With returns the picture with a card in it, in the forms that Cards returns. A lone V3
// card goes in as V2 too, for the programs that know no newer.
func (p PNG) With(cards ...Card) []byte {
	var chunks []byte
	add := func(keyword string, doc loose.Object) {
		body := slices.Concat([]byte("tEXt"+keyword+"\x00"), base64.StdEncoding.AppendEncode(nil, doc.JSON()))
		chunks = append(binary.BigEndian.AppendUint32(chunks, uint32(len(body)-4)), body...)
		chunks = binary.BigEndian.AppendUint32(chunks, crc32.ChecksumIEEE(body))
	}
	if len(cards) == 1 && cards[0].isV3() {
		cards = []Card{cards[0], cards[0].labelled(2)}
	}
	if add(keywordV2, cards[len(cards)-1].Object); len(cards) > 1 {
		add(keywordV3, cards[0].Object)
	}
	end := bytes.LastIndex(p.Picture, []byte("IEND")) - 4
	return slices.Concat(p.Picture[:end], chunks, p.Picture[end:])
}
