package web

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"tomo/plugins/builtin/internal/excerpt"
	"tomo/plugins/builtin/internal/netguard"
)

// An outline is a page without what nobody reads, in two forms. Making it takes time
// and memory in proportion to the page, which is not true of parsing.
type outline struct {
	markup string // HTML
	plain  string
	tags   int // in markup
}

func outlineOf(page string) outline {
	var markup, plain strings.Builder
	tags, skip := 0, false
	for z := html.NewTokenizer(strings.NewReader(page)); z.Next() != html.ErrorToken; {
		token := z.Token()
		if token.Type == html.SelfClosingTagToken { // as in SVG and XHTML, where no end tag follows
			z.NextIsNotRawText()
		}
		if token.DataAtom == atom.Img {
			token = altText(token)
		}
		switch {
		case token.Type == html.TextToken && !skip:
			markup.WriteString(token.String())
			plain.WriteString(strings.ReplaceAll(token.Data, "\n", " "))
		case token.Type == html.TextToken, token.Type == html.CommentToken, token.Type == html.DoctypeToken:
		case slices.Contains([]atom.Atom{atom.Script, atom.Style, atom.Noscript, atom.Iframe, atom.Noembed, atom.Noframes}, token.DataAtom):
			skip = token.Type == html.StartTagToken
			continue
		case simplify(&token):
			tags++
			markup.WriteString(token.String())
			plain.WriteString(separator(token.DataAtom))
			if token.DataAtom == atom.Sup && token.Type == html.StartTagToken { // or 10³ would read as 103
				markup.WriteByte('^')
				plain.WriteByte('^')
			}
		}
		skip = false
	}
	var text strings.Builder
	for line := range strings.Lines(plain.String()) {
		if line = excerpt.Words(line); line != "" {
			text.WriteString(line + "\n")
		}
	}
	return outline{markup.String(), strings.TrimSpace(text.String()), tags}
}

func altText(img html.Token) html.Token {
	text := html.Token{Type: html.TextToken}
	if alt := excerpt.Line(attribute(img.Attr, "alt"), 300); alt != "" {
		text.Data = "(image: " + alt + ")"
	}
	return text
}

// simplify leaves a tag what the readers use, and reports whether it is of any use.
//
// The parser copies each unclosed formatting tag into every later paragraph, unless
// three are alike. So few kinds are kept, without attributes to tell them apart.
func simplify(tag *html.Token) bool {
	keep := []string{"href", "class", "id", "role", "style", "hidden", "aria-hidden", "start", "colspan", "rowspan", "name", "property", "content", "rel", "itemprop"}
	switch tag.DataAtom {
	case atom.Big, atom.Font, atom.Nobr, atom.Small, atom.U:
		return false
	case atom.B, atom.Strong:
		tag.Data, keep = "b", nil
	case atom.I, atom.Em:
		tag.Data, keep = "i", nil
	case atom.Code, atom.Tt:
		tag.Data, keep = "code", nil
	case atom.S, atom.Strike:
		tag.Data = "del"
	case atom.A:
		keep = []string{"href"}
	}
	tag.Attr = slices.DeleteFunc(tag.Attr, func(a html.Attribute) bool {
		span, _ := strconv.Atoi(a.Val)
		return !slices.Contains(keep, a.Key) || len(a.Val) > netguard.MaxURL || strings.HasSuffix(a.Key, "span") && (span < 1 || span > 100)
	})
	return true
}

func separator(tag atom.Atom) string {
	switch tag {
	case atom.A, atom.B, atom.Strong, atom.I, atom.Em, atom.Code, atom.Tt, atom.Span, atom.Sub, atom.Sup:
		return ""
	case atom.Td, atom.Th:
		return " "
	}
	return "\n"
}

func attribute(attributes []html.Attribute, key string) string {
	if i := slices.IndexFunc(attributes, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return attributes[i].Val
	}
	return ""
}
