package tavern

import (
	"bytes"
	"image"
	"image/png"
	"reflect"
	"testing"
	"testing/fstest"

	"tomo/app/character"
	"tomo/app/character/loose"
)

func blankPNG() PNG {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1)))
	return PNG{Picture: file.Bytes()}
}

func FuzzCardInAPNGCanBePutBack(f *testing.F) {
	f.Add(blankPNG().With(New()))
	f.Add(blankPNG().With(New().AtLeast(3)))
	for _, chunk := range []string{"\x00\x00\x00\x0ciTXtchara\x00\x00\x00\x00\x00{}", "\x00\x00\x00\x07zTXtccv3\x00\x00x", "\x00\x00\x00\x11tEXtchara-ext-asset_\x00"} {
		f.Add([]byte(PNGSignature + chunk + "crc.\x00\x00\x00\x00IENDcrc."))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := ReadPNG(data)
		cards, missing := file.Cards()
		if err != nil || missing != nil {
			return
		}
		again, err := ReadPNG(file.With(cards...))
		if same, _ := again.Cards(); err != nil || !bytes.Equal(same[0].JSON(), cards[0].JSON()) || !bytes.Equal(again.Picture, file.Picture) {
			t.Errorf("%v became %v (%v)", cards, same, err)
		}
	})
}

func FuzzAnyCardTakesACharactersWords(f *testing.F) {
	f.Add(`{"char_name": "A", "Name": [1, "b"], "data": 3, "extensions": "", "alternate_greetings": {"1": "x"}}`)
	f.Add(`{"spec": "chara_card_v3", "first_mes": "a", "data": {"assets": [{"type": "icon", "uri": "data:"}, {"type": "emotion"}], "character_book": {"entries": {"0": {"id": 1}}}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := loose.Parse([]byte(text))
		if err != nil {
			return
		}
		want := character.Character{Name: "Mika", Greeting: "Hi", Note: "Sigh.", Alternates: []string{"Yo"}}
		want.Files = fstest.MapFS{}
		var was character.Character
		Card{doc}.Fill(&was)
		card := Card{doc}.WithBook(loose.Object{"entries": []any{loose.Object{"id": "1"}}}).Update(was, want).Embedding(want)
		if doc, err = loose.Parse(card.JSON()); err != nil {
			t.Skip("it is nested to the limit")
		}
		got := character.Character{Files: want.Files}
		if (Card{doc}).Fill(&got); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v", card.JSON(), got)
		}
	})
}
