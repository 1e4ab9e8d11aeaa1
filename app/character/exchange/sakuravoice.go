package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"tomo/app/bundle"
	"tomo/app/character"
	"tomo/app/character/loose"
	"tomo/app/yamlfile"
	"tomo/pluginapi"
)

const (
	voiceFormat = "sakura.character.voice"
	voiceFolder = "voice/"
	voiceName   = "gpt-sovits"
	// Sakura's language wherever none is given.
	sakuraLanguage = "ja"
)

// tones lists Sakura's usual tones, each followed by the expressions that go with it.
func tones() [][]string {
	return [][]string{
		{"中性", pluginapi.ExpressionNeutral},
		{"不满", "angry", "annoyance", "anger"},
		{"害羞", "shy", "embarrassment"},
		{"请求", "desire"},
		{"困惑", "confusion", "thinking"},
		{"惊讶", "surprised", "surprise"},
		{"开心", "happy", "joy"},
		{"难过", "sad", "sadness"},
	}
}

// expressionFor returns the expression that a tone goes with, or else a new one named for it.
func expressionFor(c character.Character, tone string) string {
	name := cmp.Or(character.ExpressionName(tone), pluginapi.ExpressionNeutral)
	candidates := []string{name}
	for _, group := range tones() {
		if group[0] == name && group[1] == pluginapi.ExpressionNeutral {
			return pluginapi.ExpressionNeutral
		} else if slices.Contains(group, name) {
			candidates = append(candidates, group[1:]...)
		}
	}
	for _, expression := range candidates {
		if c.Portraits[expression] != "" {
			return expression
		}
	}
	for _, expression := range c.Expressions() {
		if strings.HasPrefix(expression, name) {
			return expression
		}
	}
	return name
}

func toneFor(expression string) string {
	for _, group := range tones() {
		if slices.Contains(group, expression) {
			return group[0]
		}
	}
	return expression
}

// sakuraVoice finds a character's voice, which later archives keep among their extensions.
func sakuraVoice(about loose.Object) loose.Object {
	for _, voice := range []loose.Object{about.Object("voice"), about.Object("extensions").Object("sakura.tts.gpt-sovits")} {
		if voice.Text("tone_refs", "toneRefs") != "" {
			return voice
		}
	}
	return nil
}

func (im *importer) voice(d *character.Draft, manifest loose.Object, files bundle.Bundle) error {
	folder := d.FreePath("voice")
	if err := im.unpack(d, manifest, files, voiceFolder, folder); err != nil {
		return err
	}
	err := im.giveVoice(d, manifest.Object("voice"), func(name string) string {
		return folder + "/" + strings.TrimPrefix(character.CleanPath(name), voiceFolder)
	})
	if err == nil && im.Count == 0 {
		return errors.New("it has no recording that its table of tones names")
	}
	return err
}

// giveVoice adds an expression for each tone that has none, since a tag is what picks a tone.
func (im *importer) giveVoice(d *character.Draft, about loose.Object, locate func(string) string) error {
	voice, skipped, err := readVoice(d.Character, about, locate)
	if err != nil {
		return err
	}
	if skipped {
		im.note("Some of the recordings or models that its voice names are not in the file.")
	}
	if im.Count = len(voice.Clips); im.Count > 0 {
		d.Voice = voice
	}
	for _, clip := range voice.Clips {
		d.Portraits[clip.Tone] = cmp.Or(d.Portraits[clip.Tone], d.Portraits[pluginapi.ExpressionNeutral])
	}
	return nil
}

// readVoice reads a table of "audio|language|transcript|tone" lines. locate turns a path
// that the archive uses into one in the character's folder.
func readVoice(c character.Character, about loose.Object, locate func(string) string) (v character.Voice, skipped bool, err error) {
	find := func(names ...string) string {
		for _, name := range names {
			if info, err := fs.Stat(c.Files, name); err == nil && !info.IsDir() {
				return name
			}
		}
		skipped = true
		return ""
	}
	table := about.Text("tone_refs", "toneRefs")
	if table == "" {
		return v, false, errors.New("its manifest names no table of tones")
	}
	text, err := yamlfile.ReadText(c.Files, locate(table), table)
	if err != nil {
		return v, false, err
	}
	v = character.Voice{Name: voiceName, Language: strings.ToLower(cmp.Or(about.Text("text_lang", "textLang"), sakuraLanguage))}
	for option, later := range map[string]string{"gpt_model": "gptModel", "sovits_model": "sovitsModel"} {
		if name := about.Text(option, later); name != "" && find(locate(name)) != "" {
			if v.Options == nil {
				v.Options = pluginapi.Values{}
			}
			v.Options[option] = locate(name)
		}
	}
	for line := range strings.Lines(string(text)) {
		fields := strings.Split(line, "|")
		for i := range fields {
			fields[i] = strings.TrimSpace(fields[i])
		}
		if len(fields) != 4 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		audio := locate(fields[0])
		if file := find(path.Join(path.Dir(locate(table)), "tone_refs", path.Base(audio)), audio); file != "" {
			language := strings.ToLower(cmp.Or(fields[1], about.Text("ref_lang", "refLang"), sakuraLanguage))
			v.Clips = append(v.Clips, character.Clip{Tone: expressionFor(c, fields[3]), File: file, Language: language, Text: fields[2]})
		}
	}
	return v, skipped, nil
}

// writeVoice describes a voice in a manifest, packs its table, and returns its tones. place
// gives a file's path as the table has it, to which the manifest adds a prefix.
func writeVoice(v character.Voice, about loose.Object, packed archive, prefix string, place func(file string) string) (used []string) {
	var table strings.Builder
	for _, clip := range v.Clips {
		tone := toneFor(clip.Tone)
		fmt.Fprintf(&table, "%s|%s|%s|%s\n", place(clip.File), clip.Language, strings.Join(strings.Fields(strings.ReplaceAll(clip.Text, "|", " ")), " "), tone)
		if !slices.Contains(used, tone) {
			used = append(used, tone)
		}
	}
	name := prefix + voiceFolder + "tones.txt"
	packed[name] = plain([]byte(table.String()))
	about.Set("tone_refs", name)
	about.Set("ref_lang", cmp.Or(about.Text("ref_lang"), v.Clips[0].Language))
	about.Set("text_lang", cmp.Or(v.Language, v.Clips[0].Language))
	for _, option := range []string{"gpt_model", "sovits_model"} {
		about.Set(option, nil)
		if file, _ := v.Options[option].(string); file != "" {
			about.Set(option, prefix+place(character.CleanPath(file)))
		}
	}
	return used
}

func exportVoice(c character.Character) (export, error) {
	if len(c.Voice.Clips) == 0 {
		return nil, errors.New("a .voice file is made of recordings, and this character has none")
	}
	folder, _, _ := strings.Cut(c.Voice.Clips[0].File, "/")
	manifest, packed := keptOr(c.Files, folder, voiceFormat), archive{}
	writeVoice(c.Voice, manifest.Make("voice"), packed, "", func(file string) string {
		name := voiceFolder + strings.TrimPrefix(file, folder+"/")
		packed[name] = copied(c.Files, file)
		return name
	})
	packed[manifestFile] = plain(manifest.JSON())
	return packed.write, nil
}
