package systemvoice

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"tomo/pluginapi"
)

// espeakSpeaker is a lighter variant than the engine's own.
const espeakSpeaker = "f3"

func espeak(ctx context.Context, p phrase) ([]byte, error) {
	voice, ok := espeakVoice(p)
	if !ok {
		return nil, fmt.Errorf("%w (espeak-ng reads no kanji and no Thai); choose another voice", pluginapi.ErrLanguage)
	}
	// A variant's name is that of a file, and a character may have chosen it.
	if p.speaker == "" || strings.ContainsAny(p.speaker, `./\`) {
		p.speaker = espeakSpeaker
	}
	engine := program{name: "espeak-ng", remedy: "install the espeak-ng package"}
	return engine.run(ctx, p.text, "-v", voice+"+"+p.speaker, "-s", p.wordsPerMinute(), "-b", "1", "--stdin", "--stdout")
}

func espeakVoice(p phrase) (name string, ok bool) {
	switch p.language {
	case "zh":
		// Plain "cmn" reads its own transcription as English, tone numbers and all.
		return "cmn-latn-pinyin", true
	case "ja":
		// It reads kana only, and says "Chinese letter" for each kanji.
		return "ja", !strings.ContainsFunc(p.text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
	case "th":
		// It does not know how Thai letters make syllables.
		return "", false
	}
	return p.language, true
}
