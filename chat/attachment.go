package chat

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"net/http"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tomo/pluginapi"
)

// The limits on what goes with a user's message.
const (
	MaxAttachments = 8
	MaxPictureFile = 32 << 20  // bytes
	MaxTextFile    = 256 << 10 // bytes
)

// An Attachment is a picture or a text file that goes with a user's message.
type Attachment struct {
	Name string
	// Picture has no Hash for a text file, and no Data if it comes from an Entry.
	Picture pluginapi.Picture

	text string
}

// A File is an attached text file, as the log keeps it.
type File struct {
	Name string `json:"name"`
	// Text is the content inside its marks. Old requests verify however marking changes.
	Text string `json:"text"`
}

// IsPicture reports that it is no text file.
func (a Attachment) IsPicture() bool { return a.Picture.Hash != "" }

// Tokens estimates how much of the model's window it takes.
func (a Attachment) Tokens() int {
	if a.IsPicture() {
		return pictureTokens
	}
	return Tokens(a.text)
}

// NewAttachment tells a picture from a text by the file's content, and refuses all else.
func NewAttachment(name string, content []byte) (a Attachment, err error) {
	a.Name = Clip(pluginapi.Visible(name), 100)
	switch kind := http.DetectContentType(content); kind {
	case "image/png", "image/jpeg", "image/gif", "image/webp":
		var f imageFile
		if len(content) > MaxPictureFile {
			err = fmt.Errorf("it is larger than %d MiB, the limit for a picture", MaxPictureFile>>20)
		} else if f, err = decodeImage(content); err == nil {
			a.Picture, err = f.redrawn()
		}
	case "application/pdf":
		err = errors.New("it is a PDF; attach its text, or a picture of the page")
	default:
		a.text, err = readText(content)
		a.text = pluginapi.Untrusted(fmt.Sprintf("the file %q, which the user has attached", a.Name), a.text)
	}
	return a, err
}

// ImageAttachment makes one of pixels, such as a region of the screen.
func ImageAttachment(name string, pixels image.Image) (Attachment, error) {
	picture, err := pictureOf(pixels)
	return Attachment{Name: name, Picture: picture}, err
}

func readText(content []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content[:min(len(content), MaxTextFile)])
	switch {
	case err != nil || bytes.IndexByte(text, 0) >= 0:
		return "", errors.New("it is neither text nor a PNG, JPEG, GIF or WebP picture")
	case len(content) > MaxTextFile:
		return "", fmt.Errorf("it is larger than %d KiB, the limit for a text", MaxTextFile>>10)
	case !utf8.Valid(text):
		return "", errors.New("it is not in UTF-8; if it is text, save it in that encoding")
	case len(bytes.TrimSpace(text)) == 0:
		return "", errors.New("it is empty")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), nil
}

// Attachments lists what the user sent with the message, the pictures first.
func (e *Entry) Attachments() (list []Attachment) {
	for _, p := range e.Pictures {
		if e.Source == pluginapi.SourceUser {
			list = append(list, Attachment{Name: p.Name, Picture: p})
		}
	}
	for _, f := range e.Files {
		list = append(list, Attachment{Name: f.Name, text: f.Text})
	}
	return list
}

func (c *Conversation) loadAttachments(e *Entry) (list []Attachment, err error) {
	list = e.Attachments()
	for i := 0; i < len(list) && list[i].IsPicture() && err == nil; i++ {
		list[i].Picture.Data, err = c.pictureData(list[i].Picture)
	}
	return list, err
}

// opening returns the message that starts a turn, or why there can be none.
func opening(text string, source pluginapi.Source, attachments []Attachment) (Entry, error) {
	e := Entry{Message: pluginapi.Message{Role: pluginapi.RoleUser, Text: text}, Source: source}
	if err := checkMessage(text, attachments...); err != nil {
		return e, err
	}
	for _, a := range attachments {
		switch {
		case a.Picture.Data != nil:
			a.Picture.Name = cmp.Or(a.Name, "picture")
			e.Pictures = append(e.Pictures, a.Picture)
		case a.text != "":
			e.Files = append(e.Files, File{a.Name, a.text})
		default:
			return e, fmt.Errorf("the attachment %q has no content", a.Name)
		}
	}
	return e, nil
}

// ErrTooManyAttachments reports a message past MaxAttachments.
var ErrTooManyAttachments = fmt.Errorf("a message takes %d attachments at most", MaxAttachments)

// withFiles is the message's text after its files, since models do better with the
// question last.
func (e *Entry) withFiles() (text string) {
	for _, f := range e.Files {
		text = joinTexts(text, f.Text)
	}
	return joinTexts(text, e.Text)
}
