package exchange_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tomo/app/character"
	"tomo/app/character/exchange"
	"tomo/app/character/tavern"
	"tomo/pluginapi"
)

const (
	v1Words = "Mika|Keeps books.\nLikes 猫.|dry|A library.|<START>\nHush.||||Yes, {{user}}?"
	v2Words = "Mika|Keeps books.\nLikes 猫.|dry|A library.|<START>\nHush.|{{original}} Whisper.|Be brief.|Sigh.|Yes, {{user}}?|Back again?"
)

func TestEveryFormOfACardGivesTheSameCharacter(t *testing.T) {
	t.Parallel()
	f, picture, text := newFixture(t), pictureOf(40, 60), encoded(cardV2)
	charx := zipOf("card.json", cardV3(`{"type": "icon", "name": "main", "uri": "`+tavern.Scheme+`a.png", "ext": "png"}`), "a.png", picture)
	for name, content := range map[string]string{
		"tEXt.png":       cardPNG(cardV2),
		"first.png":      picture[:33] + textChunk("chara", cardV2) + picture[33:],
		"upper.png":      withChunks(picture, textChunk("CHARA", cardV2)),
		"zTXt.png":       withChunks(picture, chunk("zTXt", "Chara\x00\x00"+deflated(text))),
		"iTXt.png":       withChunks(picture, chunk("iTXt", "chara\x00\x00\x00en\x00card\x00"+text)),
		"iTXt zipped":    withChunks(picture, chunk("iTXt", "ccv3\x00\x01\x00\x00\x00"+deflated(text))),
		"bare json.png":  withChunks(picture, chunk("tEXt", "chara\x00"+cardV2)),
		"wrapped.png":    withChunks(picture, chunk("tEXt", "chara\x00"+text[:76]+"\r\n"+strings.TrimRight(text[76:], "="))),
		"bom.png":        cardPNG("\ufeff" + cardV2),
		"newer wins.png": withChunks(picture, textChunk("chara", `{"name": "Old"}`), textChunk("ccv3", cardV3(""))),
		"bad v3.png":     withChunks(picture, textChunk("ccv3", "{"), textChunk("chara", cardV2)),
		"trailer.png":    cardPNG(cardV2) + "junk",
		"keys.png":       cardPNG(strings.NewReplacer(`"data"`, `"Data"`, `"first_mes"`, `"First_Mes"`).Replace(cardV2)),
		"types.png":      cardPNG(strings.NewReplacer(`["Back again?"]`, `"Back again?"`, `"dry"`, `["dry"]`, `["a"]`, `""`, `"enabled": true`, `"enabled": "", "priority": ""`).Replace(cardV2)),
		"plain.charx":    charx,
		"prefixed.jpg":   picture + charx,
		"bom.json":       "\ufeff" + cardV2,
	} {
		if c := f.take(name, content); words(c) != v2Words || len(c.Lorebooks) != 1 {
			t.Errorf("%s gives %q and %v", name, words(c), c.Lorebooks)
		}
	}
	f.equal(words(f.take("v1.png", cardPNG(`{`+v1Fields+`, "character_book": null}`))), v1Words)
	pygmalion := strings.NewReplacer(`"name"`, `"char_name"`, `"description"`, `"char_persona"`, `"scenario"`, `"world_scenario"`, `"first_mes"`, `"char_greeting"`, `"mes_example"`, `"example_dialogue"`)
	f.equal(words(f.take("pygmalion.json", `{`+pygmalion.Replace(v1Fields)+`}`)), v1Words)
}

func TestImportNeverTakesAnotherCharactersPlace(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	named := func(name string) string {
		return f.take("My File.png", cardPNG(`{"name": "`+name+`", "first_mes": ""}`)).ID
	}
	f.equal([]string{named("Mika"), named("MIKA"), named("Tomo"), named("../../x"), named("小 猫"), named("❤️"), named(" "), named("Zoe\u0308")},
		[]string{"mika", "mika-2", "tomo-2", "x", "小-猫", "character", "my-file", "zoë"})
	f.must(f.shelf.Remove("mika"))
	f.equal(named("Mika"), "mika-3")
}

func TestPictureGivesTheCanvasItsShapeAndTheThemeItsHue(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for size, want := range map[[2]int][2]int{{40, 60}: {219, 329}, {9, 9}: {268, 268}, {10, 40}: {100, 400}, {400, 1}: {320, 64}} {
		c := f.take("a.png", withChunks(pictureOf(size[0], size[1]), textChunk("chara", cardV2)))
		f.equal([2]int{c.Width, c.Height}, want)
		if accent, _ := character.ParseColor(c.Colors.Accent); accent.B < accent.R+60 || accent.B < accent.G+40 {
			t.Errorf("a blue picture gives %q", c.Colors.Accent)
		}
	}
}

func TestCardsAssetsBecomeExpressionsAndNothingIsFetched(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	card := cardV3(`{"type": "icon", "name": "main", "uri": "ccdefault:"}, {"type": "emotion", "name": "Joy", "uri": "__asset:0", "ext": "png"},
		{"type": "expression", "name": "joy", "uri": "data:image/png;base64,` + encoded(pictureOf(2, 2)) + `"}, {"type": "emotion", "name": "far", "uri": "https://example.invalid/a.png"}`)
	done, err := f.try("a.png", withChunks(pictureOf(4, 4), textChunk("chara-ext-asset_:0", pictureOf(3, 3)), textChunk("ccv3", card)))
	f.must(err)
	f.equal(done.Character.Portraits, map[string]string{"neutral": "avatar.png", "joy": "portraits/1-joy.png"})
	f.equal(done.Character.Variants, map[string][]string{"joy": {"portraits/2-joy.png"}})
	f.equal(done.Notes, []string{"Some of its pictures are on the web, and are not fetched."})
}

func TestSpritePackReplacesAStandInAndAddsToAPicture(t *testing.T) {
	t.Parallel()
	f, p := newFixture(t), pictureOf(10, 40)
	f.equal(f.take("a.json", cardV2).Expressions(), []string{"angry", "happy", "neutral", "sad", "surprised"})
	c := f.take("pack.zip", zipOf("Mika/joy-1.png", p, "Mika/Joy.png", p, "Mika/joy.other.png", p, "Mika/neutral.png", p, "Mika/readme.txt", "", "Mika/winter/joy.png", p, "__MACOSX/Mika/._joy.png", "x"))
	f.equal(c.Portraits, map[string]string{"joy": "sprites/Joy.png", "neutral": "sprites/neutral.png"})
	f.equal(c.Variants["joy"], []string{"sprites/joy-1.png", "sprites/joy.other.png"})
	f.equal([]any{c.Height, c.Colors}, []any{400, f.take("blue.png", cardPNG(cardV2)).Colors})

	done, err := exchange.Import(t.Context(), f.shelf, filepath.Dir(f.write("folder/fear.png", p)), c.ID)
	f.must(err)
	f.equal(done.Character.Expressions(), []string{"fear", "joy", "neutral"})
	f.equal(len(done.Character.Variants["joy"]), 2)
}

func TestAddingToTheBuiltInCharacterMakesACopyInItsPlace(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	original, _ := f.shelf.Default()
	f.take("World.json", world)
	c := f.take("Again.json", world)
	f.equal([]any{c.ID, c.Lorebooks, c.Persona, c.Renderer, c.Options}, []any{"tomo", []string{"lorebooks/world.json"}, original.Persona, original.Renderer, original.Options})
	f.must(f.shelf.Remove(c.ID))
	c, _ = f.shelf.Get(c.ID)
	f.equal(c, original)
}

func TestSakuraCharacterBringsItsThemeAndAToneForEachClip(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	c := f.take("rin.char", sakuraChar())
	f.equal([]any{c.Name, c.Persona, c.Greeting, c.Colors}, []any{"凛", "凛です。", "やあ", character.Colors{Accent: "#d55b91"}})
	f.equal(c.Portraits, map[string]string{"neutral": "p/a.png", "big_smile": "p/b.png", "害羞脸红": "p/b.png", "不满": "p/a.png"})
	f.equal(c.Voice, character.Voice{Name: "gpt-sovits", Language: "ja", Options: pluginapi.Values{"gpt_model": "voice/models/g.ckpt"}, Clips: []character.Clip{
		{Tone: "neutral", File: "voice/refs/tone_refs/a.wav", Language: "ja", Text: "はい。"},
		{Tone: "不满", File: "voice/b.wav", Language: "ja", Text: "もう。"},
		{Tone: "害羞脸红", File: "voice/b.wav", Language: "ja", Text: "あの。"},
	}})
	f.equal(f.take("v.voice", sakuraVoiceFile()).Voice.Options["gpt_model"], "voice-2/models/g.ckpt")
	f.take("a.json", cardV2)
	f.equal(f.take("v.voice", sakuraVoiceFile()).Voice.Clips[1].Tone, "angry")
}

func TestLaterSakuraArchiveIsReadByItsVisuals(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	c := f.take("rin.char", zipOf("character/v/look.json", `{"default": "a.png", "expressions": {"sad": "a.png"}}`, "character/v/a.png", pictureOf(4, 4), "manifest.json",
		`{"format": "sakura.character.archive", "version": 2, "character": {"id": "rin", "visuals": {"default": "p", "resources": [{"id": "p", "type": "sakura.visual.portrait@1", "root": "v", "entry": "look.json"}]}}}`))
	f.equal(c.Portraits, map[string]string{"neutral": "v/a.png", "sad": "v/a.png"})
}

func TestBadFileIsRefusedByItsCauseAndChangesNothing(t *testing.T) {
	t.Parallel()
	f, good, p := newFixture(t), cardPNG(cardV2), pictureOf(4, 4)
	f.take("good.png", good)
	before := f.contents()
	var many, photos []string
	for i := range 4097 {
		many = append(many, strings.Repeat("a", i%64+1)+"-"+strings.Repeat("b", i/64)+".png", "")
	}
	for i := range 129 {
		photos = append(photos, fmt.Sprint("IMG_", i, ".jpg"), "")
	}
	icon := func(uri string) string { return cardV3(`{"type": "icon", "name": "main", "uri": "` + uri + `"}`) }
	for _, c := range [][2]string{
		{p, "no character card"},
		{good[:len(good)-30], "cut off"},
		{good[:len(good)-5], "cut off"},
		{cardV2[:100], "cut off"},
		{sakuraChar()[:500], "cut off"},
		{"", "empty"},
		{"{\n\"name\": Mika}", "line 2"},
		{"{\"first_mes\": \"caf\xe9\"}", "not UTF-8"},
		{`{"name": "a package", "description": "", "version": "1"}`, "not a character card"},
		{"hello", "not a character card"},
		{"GIF89a\x01\x00\x01\x00\x00\x00\x00", "GIF picture with no character card"},
		{cardPNG("[1]"), "damaged"},
		{withChunks(p, chunk("zTXt", "chara\x00\x00"+deflated(strings.Repeat("A", tavern.MaxSize+1)))), "limit of 64 MiB"},
		{withChunks(pictureOf(4097, 1), textChunk("chara", cardV2)), "4096"},
		{cardPNG(`{"name": "x", "description": "` + strings.Repeat("long ", 250_000) + `"}`), "larger than the limit"},
		{zipOf("card.json", cardV2, "note: a", ""), "a colon in its name"},
		{zipOf("card.json", cardV2, "../evil", ""), "leaves its folder"},
		{zipOf("card.json", cardV2, `C:\evil`, ""), "leaves its folder"},
		{zipOf("card.json", icon(tavern.Scheme+"../good.png")), "outside its folder"},
		{zipOf("card.json", icon(tavern.Scheme+"a.png"), "a.png", "text"), "not a PNG, JPEG"},
		{zipOf("character.yaml", "portraits: {neutral: ../mika/avatar.png}"), "no file"},
		{zipOf("joy.png", p, "sad.png", p[:len(p)-20]), "sad.png"},
		{zipOf("joy.png", p, "sad.png", pictureOf(1, 5000)), "4096"},
		{zipOf("\xb8\xdf.png", p), "not UTF-8"},
		{zipOf(many...), "4096 files"},
		{zipOf(photos...), "128 expressions"},
		{"// mine\n" + cardV2, "more than JSON"},
		{zipOf("plugin.yaml", ""), "plugin"},
		{zipOf("manifest.json", sakuraManifest()), "card.md"},
		{zipOf("manifest.json", `{"format": "sakura.character.voice", "voice": {"tone_refs": "voice/t"}}`, "voice/t", "../avatar.png|ja|x|x\ngone.wav|ja|x|x"), "no recording"},
		{`{"entries": []}`, "no entries"},
		{`{"entries": [` + strings.Repeat("{},", 20_000) + `{}]}`, "limit is 20000"},
	} {
		if _, err := f.try("bad", c[0]); err == nil || !strings.Contains(err.Error(), c[1]) || strings.Contains(err.Error(), ".making") {
			t.Errorf("want %q, got %v", c[1], err)
		}
		f.equal(f.contents(), before)
	}
}

func TestFolderWithALinkAndACancelledImportChangeNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	before, folder := f.contents(), filepath.Dir(f.write("pack/joy.png", pictureOf(4, 4)))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := exchange.Import(ctx, f.shelf, folder, f.into); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if os.Symlink(f.write("private.png", pictureOf(4, 4)), filepath.Join(folder, "sad.png")) == nil {
		if _, err := exchange.Import(t.Context(), f.shelf, folder, f.into); err == nil || !strings.Contains(err.Error(), "is a link") {
			t.Errorf("got %v", err)
		}
	}
	if _, err := exchange.Import(t.Context(), f.shelf, filepath.Join(f.dir, "none"), f.into); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	f.equal(f.contents(), before)
}

func FuzzFileIsImportedWholeOrNotAtAll(f *testing.F) {
	for _, seed := range []string{cardPNG(cardV2), world, sakuraChar(), sakuraVoiceFile(), zipOf("joy.png", pictureOf(2, 2)), zipOf("card.json", cardV3(`{"type": "emotion", "uri": "`+tavern.Scheme+`a"}`), "a", pictureOf(2, 2))} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		f := newFixture(t)
		before := f.contents()
		done, err := f.try("file", content)
		if err != nil {
			f.equal(f.contents(), before)
			return
		}
		f.equal(words(f.take("again", f.export(done.Character, ".charx"))), words(done.Character))
	})
}

func TestZippedCardIsNotTakenForAnotherCharactersSprites(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, card := range [][]string{{"Mika.png", cardPNG(cardV2)}, {"Mika.json", cardV2}} {
		if _, err := f.try("a.zip", zipOf(append(card, "joy.png", pictureOf(4, 4))...)); err == nil || !strings.Contains(err.Error(), "card "+card[0]) {
			t.Errorf("%s gives %v", card[0], err)
		}
	}
	f.equal(f.contents(), []string{".0"})
	f.equal(f.take("a.zip", zipOf("joy.png", cardPNG(cardV2), "neutral.png", cardPNG(cardV2))).Expressions(), []string{"joy", "neutral"})
}
