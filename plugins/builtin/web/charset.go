package web

import (
	"bytes"
	"mime"
	"net/http"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
)

const sniffLength = 1024

// mediaType is what the server declares, or if that says nothing, what the body looks like.
func (r response) mediaType() string {
	kind, _, _ := mime.ParseMediaType(r.header.Get("Content-Type"))
	if kind == "" || kind == "application/octet-stream" || len(kind) > 80 {
		kind, _, _ = strings.Cut(http.DetectContentType(r.body), ";")
	}
	return kind
}

// isBinary goes by the body, since servers mislabel text and binaries alike.
func (r response) isBinary() bool {
	head := r.body[:min(len(r.body), sniffLength)]
	if _, name, _ := charset.DetermineEncoding(head, r.header.Get("Content-Type")); strings.HasPrefix(name, "utf-16") {
		return false
	}
	controls := 0
	for _, b := range head {
		if b < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1b", rune(b)) {
			controls++
		}
	}
	return controls*32 > len(head) || bytes.HasPrefix(head, []byte("%PDF-"))
}

// text returns the body in UTF-8, with line feeds.
func (r response) text() string {
	decoded, _ := r.encoding().NewDecoder().Bytes(r.body) // a bad byte becomes U+FFFD
	text := strings.TrimPrefix(strings.ToValidUTF8(string(decoded), "\uFFFD"), "\uFEFF")
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

// encoding looks past the first kilobyte, where the standard's rule gives up and
// assumes Windows-1252.
func (r response) encoding() encoding.Encoding {
	declared, name, certain := charset.DetermineEncoding(r.body, r.header.Get("Content-Type"))
	whole := r.body
	for i := 1; r.cut != nil && i < utf8.UTFMax && !utf8.Valid(whole); i++ {
		whole = whole[:len(whole)-1]
	}
	switch {
	case certain || name == "iso-2022-jp":
		return declared
	case utf8.Valid(whole):
		return encoding.Nop
	case name != "windows-1252":
		return declared
	case damagedUTF8(whole):
		return encoding.Nop
	}
	if m := regexp.MustCompile(`^<\?xml[^>]*encoding=["']([\w-]+)`).FindSubmatch(r.body); m != nil {
		// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
		if stated, name := charset.Lookup(string(m[1])); stated != nil && !strings.HasPrefix(name, "utf-16") {
			return stated
		}
	}
	if guess, err := chardet.NewHtmlDetector().DetectBest(r.body[:min(len(r.body), 256<<10)]); err == nil && guess.Confidence >= 80 {
		if guessed, _ := charset.Lookup(strings.Replace(guess.Charset, "GB-", "GB", 1)); guessed != nil {
			return guessed
		}
	}
	return declared
}

// damagedUTF8 reports that a text has no fewer whole characters beyond ASCII than bad bytes.
// In any other encoding, few bytes fall into such characters by chance.
func damagedUTF8(text []byte) bool {
	balance := 0
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if text = text[size:]; size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance--
		}
	}
	return balance >= 0
}
