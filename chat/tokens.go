package chat

import "unicode/utf8"

// A token is estimated as four ASCII characters or one of any other.
func quarters(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	return 4
}

// Tokens estimates how many a text takes.
func Tokens(text string) int {
	sum := 0
	for _, r := range text {
		sum += quarters(r)
	}
	return (sum + 3) / 4
}

func entryTokens(e *Entry) int {
	const framing = 4
	sum := framing + Tokens(e.withFiles())
	for _, p := range e.Pictures {
		if !p.Fleeting {
			sum += pictureTokens
		}
	}
	for _, call := range e.Calls {
		sum += framing + Tokens(call.Name) + Tokens(call.Arguments)
	}
	return sum
}

func cutToTokens(text string, budget int) string {
	sum := 0
	for i, r := range text {
		if sum += quarters(r); sum > 4*budget {
			return text[:i] + "…"
		}
	}
	return text
}
