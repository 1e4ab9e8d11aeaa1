package markdown

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A span is a stretch of text in one style.
type span struct {
	text string
	look
}

type look struct {
	fyne.TextStyle
	struck bool   // Fyne's own way to strike through loads the font a second time
	chip   bool   // it is code within a sentence
	link   string // an address that is safe to open
}

// A block is a paragraph, a heading, a box of code, a rule or a table. Lists and
// quotes are only the margins of the blocks in them.
type block struct {
	form
	cells  [][]span // a table's, row by row; any other block has one
	aligns []east.Alignment
}

type form struct {
	kind    kind
	level   int    // of a heading
	margins string // a mark for each list and quote around it, from the outside
	shared  int    // how many of those the block before it is in too
	marker  string // of the list item that it starts
	tight   bool   // it follows the block before it closely
	// language and code are a box's, as they were written.
	language, code string
}

type kind int

const (
	paragraph kind = iota
	codeBox
	rule
	table
)

const (
	inList  = "-"
	inQuote = ">"

	// These markers are drawn as boxes.
	ticked   = "[x]"
	unticked = "[ ]"
)

func (b block) equal(other block) bool {
	return b.form == other.form && slices.Equal(b.aligns, other.aligns) && slices.EqualFunc(b.cells, other.cells, slices.Equal)
}

func newParser() parser.Parser {
	return goldmark.New(goldmark.WithExtensions(extension.GFM),
		goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(unspacedEmphasis{}, 499)))).Parser()
}

// literal is text that is shown as it is, in a block for each line, so that only the
// last is laid out again as the text grows.
func literal(source string, style fyne.TextStyle) (blocks []block) {
	for line := range strings.Lines(source) {
		spans := []span{{printable(strings.TrimSuffix(line, "\n")), look{TextStyle: style}}}
		blocks = append(blocks, block{form: form{tight: true}, cells: [][]span{spans}})
	}
	return blocks
}

// printable replaces what Fyne draws badly.
func printable(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\r", ""), "\t", "    ")
}

// A reader turns goldmark's tree into blocks.
type reader struct {
	source []byte
	blocks []block
	next   form // what the coming block takes from the lists and quotes around it
}

// absurd reports that a text has so many levels of quotes or lists, or cells in a table,
// that it would hold the window up: goldmark's time grows with their square.
func absurd(source string) bool {
	const mostMarks, mostCells = 100, 50_000
	lines := strings.Count(source, "\n")
	for line := range strings.Lines(source) {
		lead, levels := line[:len(line)-len(strings.TrimLeft(line, ">-*+.)0123456789 "))], 0
		for _, mark := range []string{">", "- ", "* ", "+ ", ". ", ") "} {
			levels += strings.Count(lead, mark)
		}
		columns := strings.Count(line[:len(line)-len(strings.TrimLeft(line, ">|:- "))], "|")
		if max(levels, columns) > mostMarks || columns*lines > mostCells {
			return true
		}
	}
	return false
}

func parse(p parser.Parser, source string) []block {
	if absurd(source) {
		return literal(source, fyne.TextStyle{})
	}
	r := reader{source: []byte(source)}
	r.children(p.Parse(text.NewReader(r.source)))
	return r.blocks
}

func (r *reader) children(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		r.block(n)
	}
}

func (r *reader) block(node ast.Node) {
	switch n := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		if n.HasChildren() {
			r.add(paragraph, r.inlines(nil, n, look{}))
		}
	case *ast.Heading:
		r.add(paragraph, r.inlines(nil, n, look{TextStyle: fyne.TextStyle{Bold: true}})).level = n.Level
	case *ast.FencedCodeBlock:
		r.code(n).language = printable(string(n.Language(r.source)))
	case *ast.CodeBlock:
		r.code(n)
	case *ast.HTMLBlock:
		raw := n.Lines().Value(r.source)
		if n.HasClosure() {
			raw = append(raw, n.ClosureLine.Value(r.source)...)
		}
		r.add(paragraph, []span{{text: printable(strings.TrimSpace(string(raw)))}})
	case *ast.ThematicBreak:
		r.add(rule)
	case *ast.Blockquote:
		r.within(inQuote, n)
	case *ast.List:
		r.list(n)
	case *east.Table:
		r.table(n)
	}
}

func (r *reader) add(k kind, cells ...[]span) *block {
	b := block{form: r.next, cells: cells}
	b.kind, r.next = k, form{margins: b.margins, shared: len(b.margins)}
	r.blocks = append(r.blocks, b)
	return &r.blocks[len(r.blocks)-1]
}

func (r *reader) code(n ast.Node) *block {
	code := strings.TrimSuffix(string(n.Lines().Value(r.source)), "\n")
	b := r.add(codeBox, []span{{printable(code), look{TextStyle: fyne.TextStyle{Monospace: true}}}})
	b.code = code
	return b
}

func (r *reader) within(margin string, n ast.Node) {
	outside := r.next.margins
	r.next.margins += margin
	if r.children(n); r.next.marker != "" { // the item is empty
		r.add(paragraph, nil)
	}
	r.next.margins, r.next.shared = outside, min(r.next.shared, len(outside))
}

func (r *reader) list(list *ast.List) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item, number = item.NextSibling(), number+1 {
		if r.next.marker != "" { // the item around this one has no words of its own
			r.add(paragraph, nil)
		}
		r.next.marker = "•"
		if list.IsOrdered() {
			r.next.marker = strconv.Itoa(number) + "."
		}
		r.next.tight = list.IsTight && (item != list.FirstChild() || strings.HasSuffix(r.next.margins, inList))
		r.within(inList, item)
	}
}

func (r *reader) table(t *east.Table) {
	var cells [][]span
	for row := t.FirstChild(); row != nil; row = row.NextSibling() {
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, r.inlines(nil, cell, look{TextStyle: fyne.TextStyle{Bold: row == t.FirstChild()}}))
		}
	}
	r.add(table, cells...).aligns = t.Alignments
}

func (r *reader) inlines(spans []span, parent ast.Node, l look) []span {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		spans = r.inline(spans, n, l)
	}
	return spans
}

func (r *reader) inline(spans []span, node ast.Node, l look) []span {
	switch n := node.(type) {
	case *ast.Text:
		return extend(spans, r.words(n), l)
	case *ast.RawHTML:
		raw := string(n.Segments.Value(r.source))
		if strings.EqualFold(strings.Trim(raw, "<>/ "), "br") {
			raw = "\n"
		}
		return extend(spans, raw, l)
	case *east.TaskCheckBox:
		if r.next.marker = unticked; n.IsChecked {
			r.next.marker = ticked
		}
	case *ast.AutoLink:
		if l.link = safe(n.URL(r.source)); n.AutoLinkType == ast.AutoLinkEmail {
			l.link = "mailto:" + string(n.Label(r.source))
		}
		return extend(spans, string(n.Label(r.source)), l)
	case *ast.Image: // it is never fetched, and at most a link
		l.link = cmp.Or(l.link, safe(unescape(n.Destination)))
		if spans = r.inlines(extend(spans, "[", l), n, l); !n.HasChildren() {
			spans = extend(spans, "…", l)
		}
		return extend(spans, "]", l)
	case *ast.Link:
		l.link = safe(unescape(n.Destination))
	case *ast.CodeSpan:
		l.TextStyle, l.chip = fyne.TextStyle{Monospace: true}, true
	case *ast.Emphasis:
		l.Italic, l.Bold = l.Italic || n.Level == 1, l.Bold || n.Level > 1
	case *east.Strikethrough:
		l.struck = true
	}
	return r.inlines(spans, node, l)
}

// words keeps a line's end, since people and models who chat mean it.
func (r *reader) words(n *ast.Text) string {
	value := n.Value(r.source)
	if !n.IsRaw() {
		value = unescape(value)
	}
	if n.SoftLineBreak() || n.HardLineBreak() {
		return string(value) + "\n"
	}
	return string(value)
}

func unescape(source []byte) []byte {
	return util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(source)))
}

func extend(spans []span, text string, l look) []span {
	if text == "" {
		return spans
	}
	return append(spans, span{printable(text), l})
}

// safe returns an address unless opening it could start a program.
func safe(address []byte) string {
	if u, err := url.Parse(string(address)); err == nil && slices.Contains([]string{"http", "https", "mailto"}, u.Scheme) {
		return u.String()
	}
	return ""
}
