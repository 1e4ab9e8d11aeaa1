package modelhttp

import (
	"encoding/json"
	"strings"

	"tomo/plugins/builtin/internal/excerpt"
)

const (
	maxExplanation = 64 << 10 // bytes read from a failed response
	maxQuote       = 300      // characters shown to the user
)

// explain returns the server's own words from the body of an error, if it has
// any. Markup and broken JSON would only confuse.
func explain(body []byte) string {
	var v any
	if json.Unmarshal(body, &v) == nil {
		return messageIn(v)
	}
	text := strings.TrimSpace(string(body))
	if strings.IndexAny(text, "<{[") == 0 {
		return ""
	}
	return text
}

// Each vendor nests its message differently, and Gemini puts it in an array.
func messageIn(v any) string {
	var places []any
	switch v := v.(type) {
	case string:
		return v
	case []any:
		places = v
	case map[string]any:
		places = []any{v["Exception"], v["message"], v["error"], v["detail"], v["msg"]}
	}
	for _, place := range places {
		if message := messageIn(place); message != "" {
			return message
		}
	}
	return ""
}

// quote makes outside text fit to show: one short line, without the key. The
// key goes first, so that the cut cannot leave a part of it.
func (s *Server) quote(text string) string {
	if s.key != "" {
		text = strings.ReplaceAll(text, s.key, "***")
	}
	return excerpt.Line(text, maxQuote+1) // the ellipsis is one more
}
