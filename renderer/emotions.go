package renderer

import (
	"slices"
	"strings"

	"tomo/pluginapi"
)

// emotions are the words that models put in tags, whichever they were offered, and the labels
// of sprite packs. A line is one face; after the bar comes a word of the next best line.
const emotions = `neutral calm serious relaxed 平静
happy joy smile smiling glad cheerful pleased joyful warm friendly optimism approval gratitude grateful relief relieved caring admiration pride proud hopeful encouraging 开心 高兴 微笑 快乐 嬉しい 笑顔 喜び | laughing
laughing amusement laugh laughs amused giggle giggles giggling chuckle chuckles grin grins excited excitement playful teasing wink winks smirk smug mischievous delighted 大笑 兴奋 笑い 楽しい | happy
sad sadness unhappy cry crying grief disappointed disappointment remorse sorry apologetic lonely sympathetic 难过 伤心 悲伤 悲しい 悲しみ | worried
worried nervousness nervous anxious concerned fear afraid scared 担心 害怕 心配 不安 | sad
angry anger mad furious annoyed annoyance irritated frustrated grumpy pout pouting disapproval disgust disgusted 生气 愤怒 怒り
surprised surprise shocked amazed astonished startled realization 惊讶 吃惊 驚き びっくり
thinking curiosity thoughtful pondering curious confusion confused puzzled 思考 疑惑 好奇 考え中
shy embarrassment embarrassed blush blushes blushing flustered bashful sheepish 害羞 照れ 恥ずかしい | love
love loving affectionate desire 喜爱 | happy
sleepy tired yawn yawns yawning bored drowsy 困倦 眠い`

// expressionFor returns the expression that comes nearest to a tag's word, or nothing if
// the word names no emotion.
func expressionFor(word string, expressions []string) string {
	if slices.Contains(expressions, word) {
		return word
	}
	alike, nextBest := emotionOf(word)
	if alike == nil || len(expressions) == 0 {
		return ""
	}
	akin, _ := emotionOf(nextBest)
	for _, name := range slices.Concat(alike, akin) {
		if slices.Contains(expressions, name) {
			return name
		}
	}
	return pluginapi.ExpressionNeutral
}

func emotionOf(word string) (alike []string, nextBest string) {
	for line := range strings.SplitSeq(emotions, "\n") {
		words, nextBest, _ := strings.Cut(line, " | ")
		if alike := strings.Fields(words); slices.Contains(alike, word) {
			return alike, nextBest
		}
	}
	return nil, ""
}
