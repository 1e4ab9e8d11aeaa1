package e2e

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"tomo/ui/rig"
)

func (u *user) writeNoise(name string) {
	noise := image.NewGray(image.Rect(0, 0, 60, 40))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	var file bytes.Buffer
	u.must(png.Encode(&file, noise))
	u.write(name, file.String())
}

// picturesIn returns the files that a request holds.
func (u *user) picturesIn(request rig.Request) (files [][]byte) {
	for _, match := range regexp.MustCompile(`;base64,([^"]+)`).FindAllStringSubmatch(request.Body, -1) {
		file, err := base64.StdEncoding.DecodeString(match[1])
		u.must(err)
		files = append(files, file)
	}
	return files
}

// keeps reports whether any file in the home holds a piece of a picture, as it is or in base64.
func (u *user) keeps(picture []byte) (found bool) {
	from := len(picture) / 6 * 3
	piece := picture[from : from+48]
	u.must(filepath.WalkDir(u.home, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			content, _ := os.ReadFile(path) // a running Tomo may have just removed it
			found = found || bytes.Contains(content, piece) || bytes.Contains(content, base64.StdEncoding.AppendEncode(nil, piece))
		}
		return nil
	}))
	return found
}

func TestAttachmentsAreSentKeptVerifiedAndErased(t *testing.T) {
	u := newUser(t)
	model := u.model(rig.Say("Static."))
	u.writeNoise("noise.png")
	u.write("list.txt", "oat milk")
	u.tomo("chat", "--attach", "noise.png", "--attach", "list.txt", "-m", "What are these?").prints("Static.")
	u.must(os.Remove(filepath.Join(u.home, "noise.png")))
	u.pipe("/edit And now?\n/attach list.txt\n/attach\nThanks.\n", "chat").prints("Static.")
	for _, request := range model.Requests() {
		if n := len(regexp.MustCompile("oat milk").FindAllString(request.Body, -1)); n != 1 || len(u.picturesIn(request)) != 1 {
			t.Fatalf("a request holds the text %d times, and %d pictures", n, len(u.picturesIn(request)))
		}
	}
	lacks(t, u.tomo("history", "show").prints("noise.png", "list.txt", "And now?").stdout, "oat milk")
	u.tomo("history", "verify").prints()
	sent := u.picturesIn(model.Requests()[0])[0]
	if !u.keeps(sent) {
		t.Fatal("the picture is not kept with the conversation")
	}
	if u.tomo("history", "delete", "1").prints(); u.keeps(sent) {
		t.Error("the picture outlives the conversation")
	}
}

func TestRefusedAttachmentSendsNothing(t *testing.T) {
	u := newUser(t)
	model := u.model(rig.Say("Hi."))
	u.write("a.zip", "PK\x03\x04\x00")
	u.write("list.txt", "oat milk")
	for file, cause := range map[string]string{"a.zip": "cannot attach a.zip: it is neither text nor", "gone.txt": "cannot attach gone.txt: no such file", ".": "it is a folder"} {
		u.tomo("chat", "--attach", file, "-m", "Look.").fails(cause)
	}
	u.pipe("/attach list.txt\n", "chat").fails("list.txt, so it was not sent")
	if n := len(model.Requests()); n != 0 {
		t.Errorf("%d requests were sent", n)
	}
}

func TestPictureForAModelThatCannotSeeIsKeptForARetry(t *testing.T) {
	u := newUser(t)
	model := u.model(rig.Refuse(400, "image input is not supported"), rig.Say("Static."))
	u.writeNoise("noise.png")
	u.tomo("chat", "--attach", "noise.png", "-m", "").fails("cannot see pictures", "your message is kept")
	u.tomo("chat", "--retry").prints("Static.")
	if len(u.picturesIn(model.Requests()[1])) != 1 {
		t.Error("the retry lacks the picture")
	}
}

func TestFileIsChosenFromTheKeyboard(t *testing.T) {
	const chooser = "Attach a picture or a text file"
	d := newDesk(t, true)
	model := d.model(rig.Say("Noted."))
	d.write("a list.txt", "oat milk")
	d.open()
	bar := d.panel(0)
	choose := func(keys ...any) {
		d.send("/attach")
		d.await("the files are listed", func() bool { return rig.Count(d.Capture(d.window(chooser)), rig.Ink) > 1000 })
		d.still(func() image.Rectangle { return d.window(chooser) })
		d.do(append([]any{"key"}, keys...)...)
		d.await("the chooser closes", func() bool {
			_, open := d.Window(chooser)
			return !open
		})
	}
	choose("Escape")
	choose("Down", "Return", "Return")
	d.sendChip(bar)
	d.await("the request is sent", func() bool { return len(model.Requests()) > 0 })
	contains(t, model.Requests()[0].Body, "oat milk", "What is this?")
}
