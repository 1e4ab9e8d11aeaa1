package exchange

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"tomo/app/bundle"
	"tomo/app/character"
	"tomo/app/character/loose"
	"tomo/app/character/picture"
	"tomo/app/yamlfile"
	"tomo/pluginapi"
)

// Sakura's archives hold a manifest, and a folder for the character or the voice.
const (
	manifestFile = "manifest.json"
	charFormat   = "sakura.character.archive"
	charFolder   = "character/"
	// keptManifest is where the manifest stays, for the fields that Tomo has no use for.
	keptManifest = "sakura.json"
)

func (im *importer) sakura(files bundle.Bundle) error {
	manifest, err := readJSON(files, manifestFile)
	if err != nil {
		return err
	}
	switch strings.ToLower(manifest.Text("format")) {
	case charFormat:
		return im.create(func(d *character.Draft) error { return im.char(d, manifest, files) })
	case voiceFormat:
		return im.add(Voice, func(d *character.Draft) error { return im.voice(d, manifest, files) })
	}
	return im.sprites(files)
}

// unpack copies one folder of an archive to one of the character's, with the manifest.
func (im *importer) unpack(d *character.Draft, manifest loose.Object, files bundle.Bundle, from, to string) error {
	if _, err := d.Add(path.Join(to, keptManifest), bytes.NewReader(manifest.JSON())); err != nil {
		return err
	}
	for _, name := range files.Names {
		if inner, ok := strings.CutPrefix(name, from); ok {
			if _, err := im.copy(d, files, name, path.Join(to, inner)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (im *importer) char(d *character.Draft, manifest loose.Object, files bundle.Bundle) (err error) {
	about := manifest.Object("character")
	if about == nil {
		return errors.New("its manifest describes no character")
	}
	if err := im.unpack(d, manifest, files, charFolder, ""); err != nil {
		return err
	}
	d.Name, d.Greeting = im.name(about.Text("display_name", "id")), about.Text("initial_message")
	if d.Persona, err = sakuraPersona(about, d.Files); err != nil {
		return err
	}
	theme := about.Object("theme")
	for key, color := range themeColors(&d.Colors) {
		if parsed, ok := character.ParseColor(theme.Text(key)); ok && theme.Text("source") != "compat_default" {
			*color = character.FormatColor(parsed)
		}
	}
	faces := sakuraFaces(about, d.Files)
	if len(faces) == 0 && about.Has("visuals") {
		im.note("Its figure is of a kind that Tomo cannot draw.")
	}
	if err := dress(d, faces); err != nil {
		return err
	}
	if voice := sakuraVoice(about); voice != nil {
		return im.giveVoice(d, voice, inFolder)
	}
	return nil
}

// inFolder turns a path in a .char into one in the character's folder.
func inFolder(name string) string { return strings.TrimPrefix(character.CleanPath(name), charFolder) }

func sakuraPersona(about loose.Object, files fs.FS) (string, error) {
	if about.Text("card") == "" {
		return "", nil
	}
	text, err := yamlfile.ReadText(files, inFolder(about.Text("card")), about.Text("card"))
	return loose.Clean(string(text)), err
}

func themeColors(c *character.Colors) map[string]*string {
	return map[string]*string{
		"primary_color": &c.Accent, "text_color": &c.Text, "muted_text_color": &c.Muted, "page_background_color": &c.Page,
		"bubble_background_color": &c.Bubble, "input_background_color": &c.Input, "border_color": &c.Border,
	}
}

// sakuraFaces lists the portraits, which later archives describe among their visuals.
func sakuraFaces(about loose.Object, files fs.FS) (faces []picture.Face) {
	portrait, root, visuals := about.Object("portrait"), "", about.Object("visuals")
	for _, visual := range visuals.Objects("resources") {
		if visual.Text("type") == "sakura.visual.portrait@1" && (portrait == nil || visual.Text("id") == visuals.Text("default")) {
			if entry, _ := readJSON(files, path.Join(inFolder(visual.Text("root")), visual.Text("entry"))); entry.Has("default") {
				portrait, root = entry, inFolder(visual.Text("root"))
			}
		}
	}
	add := func(expression, file string) {
		face := picture.Face{Expression: expression, File: path.Join(root, inFolder(file))}
		if expression != "" && file != "" && !slices.Contains(faces, face) {
			faces = append(faces, face)
		}
	}
	add(pluginapi.ExpressionNeutral, portrait.Text("default"))
	expressions := portrait.Object("expressions")
	for _, label := range slices.Sorted(maps.Keys(expressions)) {
		add(character.ExpressionName(label), expressions.Text(label))
	}
	return faces
}

// keptOr returns the manifest that was kept in a folder, or else a new one.
func keptOr(files fs.FS, folder, format string) loose.Object {
	if manifest, _ := readJSON(files, path.Join(folder, keptManifest)); strings.EqualFold(manifest.Text("format"), format) {
		return manifest
	}
	return loose.Object{"format": format, "version": 1}
}

var notInSakuraID = regexp.MustCompile(`[^\w-]+`)

// exportChar rewrites only the parts of a kept manifest that no longer describe the character.
func exportChar(c character.Character) (export, error) {
	packed, err := packFolder(c, charFolder)
	if err != nil {
		return nil, err
	}
	delete(packed, charFolder+keptManifest)
	delete(packed, charFolder+character.FileName)
	manifest := keptOr(c.Files, ".", charFormat)
	about := manifest.Make("character")
	if about.Text("id") == "" {
		about.Set("id", cmp.Or(notInSakuraID.ReplaceAllString(c.ID, ""), "character"))
	}
	about.Set("display_name", c.Name)
	// Sakura has no macros, and one text for all that a character is.
	if was, _ := sakuraPersona(about, c.Files); was != c.Description() || about.Text("card") == "" {
		persona, _ := c.Scope("", 0).Split(c.Description())
		about.Set("card", charFolder+"card.md")
		packed[charFolder+"card.md"] = plain([]byte(cmp.Or(persona, c.Name) + "\n"))
	}
	if c.Greeting != about.Text("initial_message") {
		about.Set("initial_message", c.Greet("", time.Now()))
	}
	writePortraits(c, about)
	for key, color := range themeColors(&c.Colors) {
		if had, ok := character.ParseColor(about.Object("theme").Text(key)); *color != "" && (!ok || *color != character.FormatColor(had)) {
			about.Make("theme").Set(key, *color)
			about.Make("theme").Set("source", "package")
		}
	}
	if had, _, _ := readVoice(c, sakuraVoice(about), inFolder); len(c.Voice.Clips) > 0 && !reflect.DeepEqual(had, c.Voice) {
		about.Make("reply").Set("tones", writeVoice(c.Voice, about.Make("voice"), packed, charFolder, path.Clean))
	}
	packed[manifestFile] = plain(manifest.JSON())
	return packed.write, nil
}

func writePortraits(c character.Character, about loose.Object) {
	listed, neutral := sakuraFaces(about, c.Files), c.Portraits[pluginapi.ExpressionNeutral]
	changed := len(listed) == 0 || slices.ContainsFunc(listed, func(f picture.Face) bool {
		return c.Portraits[f.Expression] != f.File && !slices.Contains(c.Variants[f.Expression], f.File)
	})
	expressions := loose.Object{}
	for expression, file := range c.Portraits {
		expressions[expression] = charFolder + file
		changed = changed || file != neutral && !slices.Contains(listed, picture.Face{Expression: expression, File: file})
	}
	if changed {
		about.Make("portrait").Set("default", charFolder+neutral)
		about.Make("portrait").Set("expressions", expressions)
	}
}
