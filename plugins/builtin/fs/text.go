package fs

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const (
	// maxResult bounds what a tool returns, well within the host's own limit.
	maxResult = 40_000
	// sniffLength is how far a file is searched for the NUL byte that marks it as
	// binary. Git looks as far.
	sniffLength = 8000

	utf8BOM = "\xef\xbb\xbf"
)

// wideEncoding returns the UTF-16 that a file's first bytes announce, or nil.
func wideEncoding(start []byte) encoding.Encoding {
	switch string(start[:min(2, len(start))]) {
	case "\xff\xfe":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case "\xfe\xff":
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

func isBinary(start []byte) bool {
	return bytes.IndexByte(start[:min(sniffLength, len(start))], 0) >= 0
}

// decoded returns a file's text without its byte order mark, given the start that
// has already been read.
func decoded(start []byte, rest io.Reader) io.Reader {
	r := io.MultiReader(bytes.NewReader(bytes.TrimPrefix(start, []byte(utf8BOM))), rest)
	if wide := wideEncoding(start); wide != nil {
		return wide.NewDecoder().Reader(r)
	}
	return r
}

// legible makes a text UTF-8, and no longer than it was.
func legible(text string) string { return strings.ToValidUTF8(text, "?") }

// count words a number of things whose plural takes an s.
func count[N int | int64](n N, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
