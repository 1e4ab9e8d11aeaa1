package tts

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A language is known by its script, or by its commonest words.
type language struct {
	code, name string
	words      string // between spaces; as far as can be, those that the others lack
}

func languages() []language {
	return []language{
		{"en", "English", " the and you your is are it it's i i'm of to that this with what have for not hello thanks my we be can how yes "},
		{"de", "German", " der das und ist ich nicht ein eine wir sie mit für auf dir dich mir wie auch aber sind bin zu guten danke ja nein heute schön geht "},
		{"fr", "French", " le les et est je vous nous une pas pour avec c'est dans ce suis très bonjour merci oui ça au qui "},
		{"es", "Spanish", " el los las y está estás qué cómo muy pero hola gracias sí yo usted hoy bueno buenos soy "},
		{"it", "Italian", " è che sono gli della questo molto ciao grazie anche perché oggi buongiorno stai di "},
		{"pt", "Portuguese", " não você é uma muito obrigado obrigada olá eu com hoje bom tudo são "},
		{"nl", "Dutch", " het een ik niet van jij zijn maar ook voor hoe goed dank vandaag "},
		{"ja", "Japanese", ""}, {"zh", "Chinese", ""}, {"yue", "Cantonese", ""}, {"ko", "Korean", ""}, {"ru", "Russian", ""},
	}
}

// LanguageCode returns the code of a language as people and speech servers write it,
// such as "Japanese", "ja-JP" or "all_ja". It returns "" for "auto".
func LanguageCode(written string) string {
	code := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(written)), "all_")
	code, _, _ = strings.Cut(strings.ReplaceAll(code, "_", "-"), "-")
	if i := slices.IndexFunc(languages(), func(l language) bool { return strings.EqualFold(l.name, code) }); i >= 0 {
		return languages()[i].code
	}
	if usual, ok := map[string]string{"auto": "", "jp": "ja", "日本語": "ja", "cn": "zh", "中文": "zh", "kr": "ko"}[code]; ok {
		return usual
	}
	return code
}

func languageName(code string) string {
	for _, l := range languages() {
		if l.code == code {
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
	score := func(l language) (n int) {
		for _, word := range words {
			if strings.Contains(l.words, " "+word+" ") {
				n += 2
			}
		}
		if l.code == before && l.words != "" {
			n += 3 // one stray word does not change the language
		}
		return n
	}
	best := slices.MaxFunc(languages(), func(a, b language) int { return cmp.Compare(score(a), score(b)) })
	if score(best) == 0 {
		return ""
	}
	return best.code
}
