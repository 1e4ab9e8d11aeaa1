package markdown

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// unspacedEmphasis reads the asterisks of "**注意：**这里". CommonMark wants a space
// outside a mark that has punctuation inside it, and Chinese and Japanese have none.
type unspacedEmphasis struct{}

func (unspacedEmphasis) Trigger() []byte { return []byte{'*'} }

func (e unspacedEmphasis) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, segment := block.PeekLine()
	mark := parser.ScanDelimiter(line, before, 1, e)
	if mark == nil {
		return nil
	}
	if after, size := utf8.DecodeRune(line[mark.OriginalLength:]); util.IsEastAsianWideRune(before) || util.IsEastAsianWideRune(after) {
		mark.CanOpen, mark.CanClose = size > 0 && !unicode.IsSpace(after), !unicode.IsSpace(before)
	}
	mark.Segment = segment.WithStop(segment.Start + mark.OriginalLength)
	block.Advance(mark.OriginalLength)
	pc.PushDelimiter(mark)
	return mark
}

func (unspacedEmphasis) IsDelimiter(b byte) bool { return b == '*' }

func (unspacedEmphasis) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (unspacedEmphasis) OnMatch(marks int) ast.Node { return ast.NewEmphasis(marks) }
