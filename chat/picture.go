package chat

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // for image.Decode
	"image/jpeg"
	"image/png"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // likewise

	"tomo/pluginapi"
)

// Servers refuse, or scale down themselves, a picture past the first two.
const (
	pictureSide   = 1568
	pictureBytes  = 3_000_000
	mostPixels    = 50_000_000
	longestSide   = 65535 // as in a JPEG; shrinking takes memory by the row
	pictureTokens = 1500
)

// An imageFile has been decoded whole, since one that a server cannot read would fail
// every later request.
type imageFile struct {
	data   []byte
	format string
	pixels image.Image
}

func decodeImage(data []byte) (imageFile, error) {
	f := imageFile{data: data}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && (size.Width*size.Height > mostPixels || size.Width*size.Height == 0 || max(size.Width, size.Height) > longestSide) {
		err = fmt.Errorf("it is %d by %d, and the limit is %d pixels, and %d a side", size.Width, size.Height, mostPixels, longestSide)
	} else if err == nil {
		f.pixels, f.format, err = image.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return f, fmt.Errorf("the picture cannot be read as a PNG, JPEG, GIF or WebP: %w", err)
	}
	return f, nil
}

// redrawn is upright, and holds nothing of the file but its pixels.
func (f imageFile) redrawn() (pluginapi.Picture, error) {
	return encodePicture(orientationOf(exifOf(f.data)).upright(fitted(f.pixels)), f.format == "jpeg")
}

// preparePicture leaves a tool's file as it is, if that will do.
func preparePicture(data []byte) (pluginapi.Picture, error) {
	f, err := decodeImage(data)
	if err != nil {
		return pluginapi.Picture{}, err
	}
	size := f.pixels.Bounds().Size()
	if max(size.X, size.Y) > pictureSide || len(data) > pictureBytes || f.format != "png" && f.format != "jpeg" || exifOf(data) != nil {
		return f.redrawn()
	}
	return newPicture(f.format, bytes.Clone(data)), nil
}

func pictureOf(pixels image.Image) (pluginapi.Picture, error) {
	if pixels == nil || pixels.Bounds().Empty() {
		return pluginapi.Picture{}, errors.New("the picture is empty")
	}
	return encodePicture(fitted(pixels), false)
}

func fleetingPicture(pixels image.Image) (pluginapi.Picture, error) {
	picture, err := pictureOf(pixels)
	picture.Fleeting = true
	return picture, err
}

// fitted copies an image onto white, no larger than pictureSide.
func fitted(pixels image.Image) *image.RGBA {
	from := pixels.Bounds()
	side := max(from.Dx(), from.Dy(), pictureSide)
	to := image.NewRGBA(image.Rect(0, 0, max(1, from.Dx()*pictureSide/side), max(1, from.Dy()*pictureSide/side)))
	draw.Draw(to, to.Rect, image.White, image.Point{}, draw.Src)
	if side == pictureSide {
		draw.Draw(to, to.Rect, pixels, from.Min, draw.Over)
	} else {
		draw.BiLinear.Scale(to, to.Rect, pixels, from, draw.Over, nil)
	}
	return to
}

// encodePicture prefers PNG, which keeps small print sharp, for all but a photo.
func encodePicture(pixels *image.RGBA, photo bool) (pluginapi.Picture, error) {
	var out bytes.Buffer
	if !photo {
		if err := png.Encode(&out, pixels); err != nil || out.Len() <= pictureBytes {
			return newPicture("png", out.Bytes()), err
		}
		out.Reset()
	}
	err := jpeg.Encode(&out, pixels, &jpeg.Options{Quality: 85})
	return newPicture("jpeg", out.Bytes()), err
}

func newPicture(format string, data []byte) pluginapi.Picture {
	return pluginapi.Picture{MediaType: "image/" + format, Hash: hashOf(data), Data: data}
}

func hashOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
