package renderer

import (
	"bytes"
	"fmt"
	"image"
	_ "image/gif" // the formats that a picture may have
	_ "image/jpeg"
	_ "image/png"
	"io"
	"io/fs"
	"path"

	_ "golang.org/x/image/webp"
)

const (
	maxSide = 4096     // of an image, in pixels
	maxFile = 32 << 20 // bytes
)

// Decode reads a picture from the first folder that has it.
func Decode(name string, folders ...fs.FS) (image.Image, error) {
	for _, folder := range folders {
		if f, err := folder.Open(path.Clean(name)); err == nil {
			defer f.Close()
			picture, err := decode(f)
			if err != nil {
				err = fmt.Errorf("the picture %s: %w", name, err)
			}
			return picture, err
		}
	}
	return nil, fmt.Errorf("there is no picture %s in the folder", name)
}

func decode(f io.Reader) (image.Image, error) {
	data, err := io.ReadAll(io.LimitReader(f, maxFile+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFile {
		return nil, fmt.Errorf("it is larger than the limit of %d bytes", maxFile)
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil {
		err = checkSize(config.Width, config.Height)
	}
	if err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	return picture, err
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("an image is %d by %d pixels, and each side must be between 1 and %d", width, height, maxSide)
	}
	return nil
}
