package mood

import (
	"regexp"
	"strings"
)

// English cues match whole words. Chinese and Japanese have no spaces to go by.
var (
	warm = regexp.MustCompile(`\b(thanks|thank you|love|happy|great|cute|wonderful|well done|yay)\b` +
		`|谢谢|謝謝|喜欢|喜歡|开心|開心|可爱|可愛|真棒|ありがとう|好き|かわいい|嬉しい|楽しい`)
	cold = regexp.MustCompile(`\b(hate|stupid|useless|annoying|shut up|sad|lonely|awful|(not|never|don['’]?t) (so |very )?(love|happy|great|cute))\b` +
		`|讨厌|討厭|笨蛋|难过|難過|闭嘴|不喜欢|不喜歡|不开心|不開心|嫌い|悲しい|寂しい|うるさい|好きじゃない`)
)

// warmth is the number of warm cues in a message, less the number of cold ones.
func warmth(text string) int {
	text = strings.ToLower(text)
	// The cold ones are taken out first, so that "not happy" is not also "happy".
	rest := cold.ReplaceAllString(text, " ")
	return len(warm.FindAllString(rest, -1)) - len(cold.FindAllString(text, -1))
}
