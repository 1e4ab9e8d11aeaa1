package tts

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A Language is known by its script, or by its commonest words.
type Language struct {
	Code  string
	name  string // in English
	Own   string // its name for itself
	words string // between spaces; as far as can be, those that the others lack
}

// Languages lists the common ones.
func Languages() []Language {
	return []Language{
		{"en", "English", "English", " the and you your is are it it's i i'm of to that this with what have for not hello thanks my we be can how yes "},
		{"de", "German", "Deutsch", " der das und ist ich nicht ein eine wir sie mit für auf dir dich mir wie auch aber sind bin zu guten danke ja nein heute schön geht "},
		{"fr", "French", "Français", " le les et est je vous nous une pas pour avec c'est dans ce suis très bonjour merci oui ça au qui "},
		{"es", "Spanish", "Español", " el los las y está estás qué cómo muy pero hola gracias sí yo usted hoy bueno buenos soy "},
		{"it", "Italian", "Italiano", " è che sono gli della questo molto ciao grazie anche perché oggi buongiorno stai di "},
		{"pt", "Portuguese", "Português", " não você é uma muito obrigado obrigada olá eu com hoje bom tudo são "},
		{"nl", "Dutch", "Nederlands", " het een ik niet van jij zijn maar ook voor hoe goed dank vandaag "},
		{"ja", "Japanese", "日本語", ""}, {"zh", "Chinese", "中文", ""}, {"yue", "Cantonese", "粵語", ""}, {"ko", "Korean", "한국어", ""}, {"ru", "Russian", "Русский", ""},
	}
}

// LanguageCode returns the code of a language as people and speech servers write it,
// such as "Japanese", "ja-JP" or "all_ja". It returns "" for "auto".
func LanguageCode(written string) string {
	code := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(written)), "all_")
	code, _, _ = strings.Cut(strings.ReplaceAll(code, "_", "-"), "-")
	if i := slices.IndexFunc(Languages(), func(l Language) bool { return strings.EqualFold(l.name, code) || strings.EqualFold(l.Own, code) }); i >= 0 {
		return Languages()[i].Code
	}
	if usual, ok := map[string]string{"auto": "", "jp": "ja", "cn": "zh", "kr": "ko"}[code]; ok {
		return usual
	}
	return code
}

func languageName(code string) string {
	for _, l := range Languages() {
		if l.Code == code {
			return l.name
		}
	}
	return `the language "` + code + `"`
}

// guessLanguage names the language of a sentence, given that of the one before. It
// returns "" where it cannot tell.
func guessLanguage(text, before string) string {
	const mostKanji = 6 // in a Japanese sentence with no kana, such as 大丈夫。
	var han, kana, hangul, latin, other int
	for _, r := range text {
		switch {
		case !unicode.IsLetter(r):
		case unicode.Is(unicode.Latin, r):
			latin++
		case unicode.Is(unicode.Han, r):
			han++
		case isUnspaced(r):
			kana++
		case unicode.Is(unicode.Hangul, r):
			hangul++
		default:
			other++
		}
	}
	// One of these characters says as much as a few letters.
	switch unspaced, alphabetic := 4*(han+kana), latin+other; {
	case unspaced+hangul+alphabetic == 0:
		return before
	case 3*hangul > max(unspaced, alphabetic):
		return "ko"
	case unspaced <= alphabetic && other > latin:
		return ""
	case unspaced <= alphabetic:
		return guessByWords(text, before)
	case kana > 0:
		return "ja"
	case han > mostKanji:
		return "zh"
	case before == "ja" || before == "zh":
		return before
	}
	return ""
}

func guessByWords(text, before string) string {
	words := strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(text, "’", "'")), func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' })
	score := func(l Language) (n int) {
		for _, word := range words {
			if strings.Contains(l.words, " "+word+" ") {
				n += 2
			}
		}
		if l.Code == before && l.words != "" {
			n += 3 // one stray word does not change the language
		}
		return n
	}
	best := slices.MaxFunc(Languages(), func(a, b Language) int { return cmp.Compare(score(a), score(b)) })
	if score(best) == 0 {
		return ""
	}
	return best.Code
}
