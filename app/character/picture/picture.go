// Package picture gives a character its pictures, and takes from them a canvas and a colour.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"tomo/app/character"
	"tomo/pluginapi"
	"tomo/renderer"
)

// Extensions are those of the files that may be pictures.
func Extensions() []string { return []string{".png", ".apng", ".jpg", ".jpeg", ".gif", ".webp"} }

// Decode reads a picture, within the renderer's limits.
func Decode(files fs.FS, name string) (image.Image, error) {
	picture, err := renderer.Decode(name, files)
	switch {
	case errors.Is(err, image.ErrFormat):
		err = fmt.Errorf("%s is not a PNG, JPEG, GIF or WebP picture", name)
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = fmt.Errorf("the picture %s is cut off before its end", name)
	}
	return picture, err
}

// chosenFolder holds the pictures that the user has picked one by one.
const chosenFolder = "chosen"

// Discarded reports that a file is a stand-in, or a picture of the user's, that the character
// no longer shows.
func Discarded(c character.Character, file string) bool {
	shown := slices.Concat(append(slices.Collect(maps.Values(c.Variants)), slices.Collect(maps.Values(c.Portraits)), []string{c.Avatar})...)
	return (isStandIn(file) || path.Dir(file) == chosenFolder) && !slices.Contains(shown, file)
}

// Choose copies a file to a character as the picture for an expression.
func Choose(d *character.Draft, label, file string) error {
	expression := character.ExpressionName(label)
	if expression == "" {
		return fmt.Errorf("%q cannot name an expression; use letters or digits", label)
	}
	if _, err := Decode(os.DirFS(filepath.Dir(file)), filepath.Base(file)); err != nil {
		return err
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	stored, err := d.Add(path.Join(chosenFolder, expression+strings.ToLower(filepath.Ext(file))), bytes.NewReader(data))
	if err != nil {
		return err
	}
	if expression == pluginapi.ExpressionNeutral && d.Avatar == d.Portraits[expression] {
		d.Avatar = ""
	}
	return Dress(d, []Face{{expression, stored}})
}

// A Face is a file in a character's folder that shows an expression.
type Face struct{ Expression, File string }

// Dress gives a character new faces. Of several for one expression, the later are variants.
// The faces that it had stay, unless they were stand-ins or another renderer's.
func Dress(d *character.Draft, faces []Face) error {
	const neutral = pluginapi.ExpressionNeutral
	portraits, variants := map[string]string{}, map[string][]string{}
	for _, face := range faces {
		if _, err := Decode(d.Files, face.File); err != nil {
			return err
		}
		if portraits[face.Expression] == "" {
			portraits[face.Expression] = face.File
		} else {
			variants[face.Expression] = append(variants[face.Expression], face.File)
		}
	}
	before := d.Portraits[neutral]
	foreign := d.UsePortraits()
	if before == "" || isStandIn(before) || foreign && portraits[neutral] != "" {
		d.Portraits, d.Variants = map[string]string{neutral: faces[0].File}, nil
	}
	for expression, kept := range d.Variants {
		if portraits[expression] == "" {
			variants[expression] = kept
		}
	}
	maps.Copy(d.Portraits, portraits)
	if d.Variants = variants; d.Portraits[neutral] == before {
		return nil
	}
	for expression, file := range d.Portraits {
		if file == before { // it was there for a tone of voice
			d.Portraits[expression] = d.Portraits[neutral]
		}
	}
	picture, err := Decode(d.Files, d.Portraits[neutral])
	if err != nil {
		return err
	}
	d.Width, d.Height = canvas(picture.Bounds().Size())
	if old, err := Decode(d.Files, before); d.Colors.Accent == "" || err == nil && d.Colors.Accent == accent(old) { // nobody has chosen it
		d.Colors.Accent = accent(picture)
	}
	return nil
}

// canvas has the shape of a picture, and takes about the same room on a desktop whatever that is.
func canvas(size image.Point) (width, height int) {
	const area, widest, tallest, least = 240 * 300, 320, 400, 64
	w, h := float64(size.X), float64(size.Y)
	scale := min(math.Sqrt(area/(w*h)), widest/w, tallest/h)
	return max(least, int(math.Round(w*scale))), max(least, int(math.Round(h*scale)))
}

// Thumbnail shrinks a picture to fit a square.
func Thumbnail(picture image.Image, side int) *image.RGBA {
	size := picture.Bounds().Size()
	longer := max(size.X, size.Y, side)
	small := image.NewRGBA(image.Rect(0, 0, max(1, size.X*side/longer), max(1, size.Y*side/longer)))
	draw.BiLinear.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
	return small
}
