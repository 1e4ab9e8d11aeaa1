package exchange_test

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tomo/app/character"
	"tomo/app/character/exchange"
	"tomo/assets"
)

// A fixture is an empty shelf, and a folder for files to import.
type fixture struct {
	testing.TB
	shelf character.Shelf
	dir   string
	into  string
}

func newFixture(t testing.TB) *fixture {
	dir := filepath.Join(t.TempDir(), "我的 家")
	f := &fixture{t, character.Shelf{Builtin: assets.Character(), Dir: filepath.Join(dir, "characters")}, dir, character.DefaultID}
	f.must(os.MkdirAll(f.shelf.Dir, 0o700))
	return f
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) equal(got, want any) {
	f.Helper()
	if !reflect.DeepEqual(got, want) {
		f.Errorf("got  %#v\nwant %#v", got, want)
	}
}

func (f *fixture) write(name, content string) string {
	file := filepath.Join(f.dir, name)
	f.must(os.MkdirAll(filepath.Dir(file), 0o700))
	f.must(os.WriteFile(file, []byte(content), 0o600))
	return file
}

func (f *fixture) try(name, content string) (exchange.Imported, error) {
	return exchange.Import(f.Context(), f.shelf, f.write(name, content), f.into)
}

// take imports a file, and has what follows go to the same character.
func (f *fixture) take(name, content string) character.Character {
	f.Helper()
	done, err := f.try(name, content)
	f.must(err)
	f.into = done.Character.ID
	return done.Character
}

func (f *fixture) edit(change func(*character.Draft)) character.Character {
	f.Helper()
	c, err := f.shelf.Edit(f.into, func(d *character.Draft) error {
		change(d)
		return nil
	})
	f.must(err)
	return c
}

func (f *fixture) export(c character.Character, extension string) string {
	f.Helper()
	file := filepath.Join(f.dir, "exported"+extension)
	f.must(exchange.Export(c, file))
	data, err := os.ReadFile(file)
	f.must(err)
	return string(data)
}

// contents lists all that is on the shelf.
func (f *fixture) contents() (all []string) {
	f.must(fs.WalkDir(os.DirFS(f.shelf.Dir), ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(filepath.Join(f.shelf.Dir, name))
		all = append(all, fmt.Sprint(name, crc32.ChecksumIEEE(data)))
		return err
	}))
	return all
}

// keeps asserts that every value of a JSON document is in another, at the same place.
func (f *fixture) keeps(got, original string) {
	f.Helper()
	var compare func(at string, got, want any)
	compare = func(at string, got, want any) {
		f.Helper()
		switch want := want.(type) {
		case map[string]any:
			have, _ := got.(map[string]any)
			for key, value := range want {
				if _, ok := have[key]; !ok {
					f.Errorf("%s.%s is lost", at, key)
				}
				compare(at+"."+key, have[key], value)
			}
		case []any:
			have, _ := got.([]any)
			for i, value := range want {
				compare(fmt.Sprint(at, ".", i), append(have, make([]any, len(want))...)[i], value)
			}
		default:
			if got != want {
				f.Errorf("%s is %#v, want %#v", at, got, want)
			}
		}
	}
	parse := func(text string) (doc any) {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		f.must(decoder.Decode(&doc))
		return doc
	}
	compare("", parse(got), parse(original))
}

func (f *fixture) unzip(archive, name string) string {
	f.Helper()
	files, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	f.must(err)
	data, err := fs.ReadFile(files, name)
	f.must(err)
	return string(data)
}

// zipOf takes names and contents in turn.
func zipOf(files ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for pair := range slices.Chunk(files, 2) {
		entry, _ := w.Create(pair[0])
		_, _ = entry.Write([]byte(pair[1]))
	}
	_ = w.Close()
	return out.String()
}

// pictureOf is a blue PNG.
func pictureOf(width, height int) string {
	var out bytes.Buffer
	_ = png.Encode(&out, image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.NRGBA{R: 40, G: 90, B: 220, A: 255}}))
	return out.String()
}

func chunk(kind, body string) string {
	framed := binary.BigEndian.AppendUint32(nil, uint32(len(body)))
	return string(binary.BigEndian.AppendUint32(append(framed, kind+body...), crc32.ChecksumIEEE([]byte(kind+body))))
}

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func deflated(text string) string {
	var out bytes.Buffer
	w, _ := zlib.NewWriterLevel(&out, zlib.BestSpeed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func textChunk(keyword, text string) string { return chunk("tEXt", keyword+"\x00"+encoded(text)) }

// withChunks puts chunks after a PNG's pixels.
func withChunks(picture string, chunks ...string) string {
	end := len(picture) - 12
	return picture[:end] + strings.Join(chunks, "") + picture[end:]
}

func cardPNG(card string) string { return withChunks(pictureOf(40, 60), textChunk("chara", card)) }

const (
	v1Fields = `"name": "Mika", "description": "Keeps books.\r\nLikes 猫.", "personality": "dry", "scenario": "A library.", "first_mes": "Yes, {{user}}?", "mes_example": "<START>\nHush."`
	v2Fields = v1Fields + `, "system_prompt": "{{original}} Whisper.", "post_history_instructions": "Be brief.", "alternate_greetings": ["Back again?"],
		"creator_notes": "<b>mine</b>", "tags": ["a"], "future": {"big": 12345678901234567890, "none": null},
		"extensions": {"depth_prompt": {"prompt": "Sigh.", "depth": 4}, "other/app": [1.50, {}]},
		"character_book": {"odd": 1, "entries": [{"id": 0, "keys": ["vault"], "content": "It is locked.", "enabled": true, "odd": 2}]}`
	cardV2 = `{"spec": "chara_card_v2", "spec_version": "2.0", "name": "Mika", "outer": true, "data": {` + v2Fields + `}}`
	world  = `{"entries": {"0": {"uid": 0, "key": ["attic"], "content": "It is dusty.", "order": 5, "disable": false, "position": 4, "scanDepth": 3, "odd": "kept"}}}`

	sakuraVoice = `{"tone_refs": "PREFIXvoice/refs/ref.txt", "gpt_model": "PREFIXvoice/models/g.ckpt", "sovits_model": null, "text_lang": "ja", "odd": 1}`
	sakuraTable = "\ufeff# tones\r\nC:\\elsewhere\\a.wav | JA | はい。 |\r\nvoice/b.wav||もう。|不满\r\nvoice/b.wav|ja|あの。|害羞\r\n/etc/hostname|ja|x|x\r\nbroken|line\r\n"
)

func cardV3(assets string) string {
	return `{"spec": "chara_card_v3", "spec_version": "3.0", "data": {` + v2Fields + `, "assets": [` + assets + `]}}`
}

func sakuraManifest() string {
	return `{"format": "sakura.character.archive", "version": 1, "odd": [1], "character": {"id": "Rin.1", "display_name": "凛", "initial_message": "やあ", "card": "character/card.md",
		"portrait": {"default": "character/p/a.png", "expressions": {"Big Smile": "character\\p\\b.png", "害羞脸红": "character/p/b.png"}}, "reply": {"tones": ["中性"]},
		"theme": {"primary_color": "D55B91", "text_color": "blue", "accent_color": "b13e73"}, "renderer": {"type": "x"}, "voice": ` + strings.ReplaceAll(sakuraVoice, "PREFIX", "character/") + `}}`
}

func voiceFiles(prefix string) []string {
	return []string{prefix + "voice/refs/ref.txt", sakuraTable, prefix + "voice/refs/tone_refs/a.wav", "A", prefix + "voice/b.wav", "B", prefix + "voice/models/g.ckpt", "G"}
}

func sakuraChar() string {
	return zipOf(append(voiceFiles("character/"), "manifest.json", sakuraManifest(), "character/card.md", "凛です。\r\n",
		"character/p/a.png", pictureOf(30, 90), `character\p\b.png`, pictureOf(31, 90), "character/extra.bin", "X")...)
}

func sakuraVoiceFile() string {
	return zipOf(append(voiceFiles(""), "manifest.json", `{"format": "sakura.character.voice", "version": 1, "voice": `+strings.ReplaceAll(sakuraVoice, "PREFIX", "")+`}`)...)
}

// words lists what a card gives a character.
func words(c character.Character) string {
	return strings.Join(append([]string{c.Name, c.Persona, c.Personality, c.Scenario, c.Examples, c.SystemPrompt, c.PostHistory, c.Note}, c.Greetings()...), "|")
}
