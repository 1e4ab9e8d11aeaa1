package exchange_test

import (
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"strings"
	"testing"

	"tomo/app/character"
	"tomo/app/character/exchange"
	"tomo/app/character/picture"
	"tomo/app/character/tavern"
)

func (f *fixture) cardIn(data string) string { return string(f.cardsIn(data)[0].JSON()) }

func (f *fixture) cardsIn(data string) []tavern.Card {
	f.Helper()
	_, err := png.Decode(strings.NewReader(data))
	f.must(err)
	file, err := tavern.ReadPNG([]byte(data))
	f.must(err)
	cards, err := file.Cards()
	f.must(err)
	return cards
}

func TestUneditedCardIsExportedWithEveryField(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, card := range []string{cardV2, cardV3(""), `{` + v1Fields + `, "odd": 1}`, `{"char_name": "Mika", "char_persona": 7, "metadata": {}}`} {
		c := f.take("a.png", withChunks(pictureOf(4, 4), chunk("tEXt", "Author\x00me"), chunk("zTXt", "chara\x00\x00"+deflated(encoded(card)))))
		exported := f.export(c, ".json")
		f.keeps(exported, card)
		f.keeps(card, exported)
		picture := f.export(c, ".PNG")
		f.keeps(f.cardIn(picture), card)
		f.equal([]bool{strings.Contains(picture, "Author"), strings.Contains(picture, "zTXt")}, []bool{true, false})
		f.keeps(f.unzip(f.export(c, ".charx"), "card.json"), strings.NewReplacer("_v2", "_v3", `"2.0"`, `"3.0"`).Replace(card))
	}
}

func TestExportCarriesEditsAndAddedLorebooks(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.take("a.png", cardPNG(cardV2))
	f.take("world.json", world)
	c := f.edit(func(d *character.Draft) { d.Name, d.Note = "Mina", "Smile." })
	for _, extension := range []string{".png", ".json", ".charx"} {
		again := f.take("again", f.export(c, extension))
		f.equal(words(again), words(c))
		f.equal(again.Lorebooks, []string{"card.json"})
		f.keeps(f.export(again, ".json"), strings.NewReplacer("Mika", "Mina", "Sigh.", "Smile.", `"spec": "chara_card_v2", "spec_version": "2.0",`, "",
			`"odd": 2}`, `"odd": 2}, {"id": 1, "keys": ["attic"], "insertion_order": 5, "enabled": true, "extensions": {"position": 4, "scan_depth": 3, "odd": "kept"}}`).Replace(cardV2))
	}
	c = f.edit(func(d *character.Draft) { f.must(d.Drop("card.json")) })
	f.equal(strings.Contains(f.export(c, ".json"), "vault"), false)
}

func TestChosenPictureIsExportedAndTheOneBeforeItIsNot(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.take("a.png", cardPNG(cardV2))
	var c character.Character
	for _, width := range []int{7, 9} {
		c = f.edit(func(d *character.Draft) {
			f.must(picture.Choose(d, "neutral", f.write("mine.png", pictureOf(width, 4))))
		})
	}
	config, err := png.DecodeConfig(strings.NewReader(f.export(c, ".png")))
	f.must(err)
	packed := f.export(c, ".charx")
	f.equal([]any{config.Width, strings.Contains(packed, "chosen/neutral.png"), strings.Contains(packed, "chosen/neutral-2.png")}, []any{9, false, true})
}

func TestV1CardBecomesV2ForAFieldThatItLacks(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.take("a.png", cardPNG(`{`+v1Fields+`, "odd": 1}`))
	c := f.edit(func(d *character.Draft) { d.Greeting, d.PostHistory = "Hm?", "Be brief." })
	f.keeps(f.export(c, ".json"), `{"spec": "chara_card_v2", "odd": 1, "first_mes": "Hm?", "data": {"name": "Mika", "first_mes": "Hm?", "post_history_instructions": "Be brief.", "tags": []}}`)
}

func TestCHARXKeepsTheAssetsThatTomoHasNoUseFor(t *testing.T) {
	t.Parallel()
	f, p := newFixture(t), pictureOf(4, 4)
	card := cardV3(`{"type": "icon", "name": "main", "uri": "` + tavern.Scheme + `assets/a.png", "ext": "png", "odd": 1}, {"type": "x_song", "uri": "` + tavern.Scheme + `assets/s.mp3"},
		{"type": "emotion", "name": "Very Glad", "uri": "` + tavern.Scheme + `assets/b.png", "ext": "png"}, {"type": "emotion", "name": "far", "uri": "https://example.invalid/a.png"},
		{"type": "emotion", "name": "gone", "uri": "` + tavern.Scheme + `assets/gone.png"}`)
	exported := f.export(f.take("a.charx", zipOf("card.json", card, "assets/a.png", p, "assets/b.png", p, "assets/s.mp3", "SONG")), ".charx")
	f.keeps(f.unzip(exported, "card.json"), card)
	f.keeps(card, strings.Replace(f.unzip(exported, "card.json"), `"group_only_greetings":[],`, "", 1))
	f.equal(f.unzip(exported, "assets/s.mp3"), "SONG")

	c := f.edit(func(d *character.Draft) { f.must(d.Drop("very_glad")) })
	f.equal(strings.Contains(f.unzip(f.export(c, ".charx"), "card.json"), "Very Glad"), false)
}

func TestAnyCharacterGoesOutInEveryFormatAndCHARXLosesNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	builtin, _ := f.shelf.Default()
	for _, c := range []character.Character{builtin, f.take("rin.char", sakuraChar())} {
		for _, extension := range []string{".png", ".json", ".char"} {
			again := f.take("again", f.export(c, extension))
			f.equal([]string{again.Name, again.Persona, again.Greeting}, []string{c.Name, strings.TrimSpace(c.Persona), c.Greeting})
		}
		again := f.take("again", f.export(c, ".charx"))
		again.ID, again.Dir, again.Files, again.Saved = c.ID, c.Dir, c.Files, c.Saved
		f.equal(again, c)
	}
}

func TestSakuraFilesGoBackWithTheirFieldsAndEdits(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	c := f.take("rin.char", sakuraChar())
	exported := f.export(c, ".char")
	f.keeps(f.unzip(exported, "manifest.json"), sakuraManifest())
	f.keeps(sakuraManifest(), f.unzip(exported, "manifest.json"))
	f.equal(f.unzip(exported, "character/extra.bin")+f.unzip(exported, "character/card.md"), "X凛です。\r\n")

	c = f.edit(func(d *character.Draft) {
		d.Persona, d.Colors.Accent, d.Voice.Language, d.Portraits["neutral"] = "New.", "#102030", "zh", "p/b.png"
	})
	again := f.take("again", f.export(c, ".char"))
	f.equal([]any{again.Persona, again.Colors, again.Voice, again.Portraits}, []any{c.Persona, c.Colors, c.Voice, c.Portraits})

	f.take("a.json", cardV2)
	c = f.take("v.voice", sakuraVoiceFile())
	exported = f.export(c, ".voice")
	f.keeps(f.unzip(exported, "manifest.json"), `{"format": "sakura.character.voice", "voice": {"odd": 1, "gpt_model": "voice/models/g.ckpt"}}`)
	f.take("a.json", cardV2)
	f.equal(f.take("again", exported).Voice, c.Voice)
}

func TestFailedExportLeavesTheFileThatWasThere(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	c, _ := f.shelf.Default()
	for name, cause := range map[string]string{"old.txt": "must end in", "old.voice": "has none"} {
		file := f.write(name, "mine")
		err := exchange.Export(c, file)
		if data, _ := os.ReadFile(file); err == nil || !strings.Contains(err.Error(), cause) || string(data) != "mine" {
			t.Errorf("%s holds %q after %v", name, data, err)
		}
	}
}

func FuzzAnyTextSurvivesTheCharactersFile(f *testing.F) {
	for _, seed := range []string{"a\n  b\n\tc \n", "- x: #y", "null", "\x00\x7f\u0085\u2028\ufeff", "a\n---\n...\nb", "1e3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		f := newFixture(t)
		quoted, _ := json.Marshal(text)
		card := `{"name": "x", "data": {"name": "x", "description": ` + string(quoted) + `, "alternate_greetings": [` + string(quoted) + `]}}`
		f.keeps(f.export(f.take("a.png", cardPNG(card)), ".json"), card)
	})
}

func TestPNGWithTwoCardsLosesNoFieldOfEither(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	older := strings.NewReplacer(`"dry"`, `"drier"`, `"extensions": {`, `"only": 2, "extensions": {"also": 2, `).Replace(cardV2)
	f.take("a.png", withChunks(pictureOf(4, 4), textChunk("chara", older), textChunk("ccv3", cardV3(""))))
	c := f.edit(func(d *character.Draft) { d.Scenario = "A ship." })
	edited := strings.NewReplacer("A library.", "A ship.").Replace
	cards := f.cardsIn(f.export(c, ".png"))
	f.keeps(string(cards[0].JSON()), edited(cardV3("")))
	f.keeps(string(cards[1].JSON()), edited(older))
	for _, one := range []string{f.export(c, ".json"), f.unzip(f.export(c, ".charx"), "card.json")} {
		f.keeps(one, edited(cardV3("")))
		f.keeps(one, `{"outer": true, "data": {"only": 2, "extensions": {"also": 2}}}`)
	}
	c = f.edit(func(d *character.Draft) { f.must(d.Drop("card.json")) })
	f.equal(strings.Contains(f.export(c, ".json")+string(f.cardsIn(f.export(c, ".png"))[1].JSON()), "vault"), false)
}

func TestWhatACardHasTooMuchOfIsKeptForExport(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	assets, files := `{"type": "emotion", "name": "joy", "uri": "`+tavern.Scheme+`j.avif", "ext": "avif"}`, []string{"j.avif", "ftypavif", "p.png", pictureOf(4, 4)}
	for i := range 2 * character.MaxExpressions {
		assets += fmt.Sprintf(`, {"type": "emotion", "name": "pose%d", "uri": "%sp.png", "ext": "png"}`, i, tavern.Scheme)
	}
	card := strings.ReplaceAll(cardV3(assets), "Mika", strings.Repeat("Mika", 30))
	done, err := f.try("a.charx", zipOf(append(files, "card.json", card)...))
	f.must(err)
	f.equal([]int{len(done.Character.Portraits), len(done.Notes)}, []int{1 + character.MaxExpressions, 1})
	exported := f.export(done.Character, ".charx")
	f.keeps(f.unzip(exported, "card.json"), card)
	f.equal(f.unzip(exported, "j.avif"), "ftypavif")
}
