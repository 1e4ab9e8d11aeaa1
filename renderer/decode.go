package renderer

import (
	"bytes"
	"errors"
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
	maxCels = 1000     // frames of an animation
	// An animation has lower limits, because each frame is decoded and scaled as it plays.
	maxMovingSide = 2048
	maxMegapixels = 250 // in all of its frames
)

var errCutOff = errors.New("the file is cut off or damaged")

// Decode reads a picture from the first folder that has it. Of an animation it
// returns the first frame.
func Decode(name string, folders ...fs.FS) (image.Image, error) {
	r, err := openReel(name, folders...)
	if err != nil {
		return nil, err
	}
	picture, err := r.frame(0)
	return picture, inPicture(name, err)
}

func inPicture(name string, err error) error {
	if err != nil {
		return fmt.Errorf("the picture %s: %w", name, err)
	}
	return nil
}

func openReel(name string, folders ...fs.FS) (*reel, error) {
	for _, folder := range folders {
		if f, err := folder.Open(path.Clean(name)); err == nil {
			defer f.Close()
			r, err := readReel(f)
			return r, inPicture(name, err)
		}
	}
	return nil, fmt.Errorf("there is no picture %s in the folder", name)
}

func readReel(f io.Reader) (*reel, error) {
	data, err := io.ReadAll(io.LimitReader(f, maxFile+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFile {
		return nil, fmt.Errorf("it is larger than the limit of %d bytes", maxFile)
	}
	size, format, err := measure(data)
	if err != nil {
		return nil, err
	}
	r := &reel{bounds: image.Rectangle{Max: size}}
	switch format {
	case "gif":
		err = r.splitGIF(data)
	case "png":
		err = r.splitPNG(data)
	case "webp":
		err = r.splitWebP(data)
	}
	if len(r.cels) == 0 {
		r.cels = []cel{{file: [][]byte{data}, area: r.bounds}}
	}
	if len(r.cels) > 1 && max(size.X, size.Y) > maxMovingSide {
		return nil, fmt.Errorf("an animation is %d by %d pixels, and the limit is %d a side", size.X, size.Y, maxMovingSide)
	}
	if float64(len(r.cels))*float64(size.X*size.Y) > maxMegapixels*1e6 {
		return nil, fmt.Errorf("its %d frames of %d by %d pixels pass the limit of %d million pixels in all", len(r.cels), size.X, size.Y, maxMegapixels)
	}
	return r, err
}

// measure reads only a file's header, so that a huge image is refused before it takes memory.
func measure(data []byte) (size image.Point, format string, err error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return size, "", err
	}
	size = image.Pt(config.Width, config.Height)
	return size, format, checkSize(size)
}

func checkSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxSide {
		return fmt.Errorf("an image is %d by %d pixels, and each side must be between 1 and %d", size.X, size.Y, maxSide)
	}
	return nil
}
