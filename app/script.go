package app

import (
	"cmp"
	"strings"
	"unicode"

	"tomo/app/character"
	"tomo/pluginapi"
	"tomo/renderer"
	"tomo/tts"
)

// A script reads a streaming reply for what is shown, what is spoken, and the face.
type script struct {
	tags      renderer.TagReader
	subtitles tts.Subtitles
}

func newScript(who character.Character) *script {
	return &script{renderer.TagReader{Expressions: who.Expressions()}, tts.Subtitles{Language: tts.LanguageCode(who.Voice.Language)}}
}

func (s *script) write(piece string) []tts.Cue { return s.part(s.tags.Write(piece)) }
func (s *script) flush() []tts.Cue             { return append(s.part(s.tags.Flush()), s.subtitles.Flush()...) }

func (s *script) part(runs []renderer.Run) (cues []tts.Cue) {
	for _, run := range runs {
		cues = append(cues, s.subtitles.Write(run.Text, run.Expression)...)
	}
	return cues
}

// cuesOf reads a whole reply.
func cuesOf(who character.Character, reply string) []tts.Cue {
	s := newScript(who)
	if tts.HasSubtitles(reply) { // it may be another character's, or from before an edit
		s.subtitles.Language = cmp.Or(s.subtitles.Language, tts.Undetermined)
	}
	return append(s.write(reply), s.flush()...)
}

func shown(who character.Character, reply string) string {
	var text strings.Builder
	for _, cue := range cuesOf(who, reply) {
		text.WriteString(cue.Shown)
	}
	return strings.TrimRightFunc(text.String(), unicode.IsSpace)
}

// Shown returns what the user sees of a whole reply: no emotion tags, and no lines that
// are only spoken.
func (a *App) Shown(reply string) string { return shown(a.Character(), reply) }

// Utterances returns what the user hears of a whole reply. It needs no voice.
func (a *App) Utterances(reply string) []pluginapi.Utterance {
	return tts.Split(cuesOf(a.Character(), reply)...)
}

// subtitled returns who as the model is to play them. With speech off, or a voice that
// cannot speak it, a second language would be paid for and never heard.
func (a *App) subtitled(who character.Character) character.Character {
	if _, refused := a.speech.unspeakable.Load(tts.LanguageCode(who.Voice.Language)); refused || !a.settings.Get().Voice.Enabled {
		who.Voice.Language = ""
	}
	return who
}
