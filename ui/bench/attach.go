package main

import (
	"bytes"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"time"

	"tomo/chat"
)

// attach times a phone's photo from its file to what the model is sent.
func (*lab) attach() ([]row, error) {
	photo, grain := image.NewYCbCr(image.Rect(0, 0, 4032, 3024), image.YCbCrSubsampleRatio420), rand.New(rand.NewPCG(1, 1))
	for _, plane := range [][]byte{photo.Y, photo.Cb, photo.Cr} {
		for i := range plane {
			plane[i] = byte(i%4032/20 + grain.IntN(24))
		}
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, photo, &jpeg.Options{Quality: 90}); err != nil {
		return nil, err
	}
	took, err := medians(5, func() (time.Duration, error) {
		start := time.Now()
		_, err := chat.NewAttachment("photo.jpg", file.Bytes())
		return time.Since(start), err
	}, func() (time.Duration, error) {
		start := time.Now()
		_, err := jpeg.Decode(bytes.NewReader(file.Bytes()))
		return time.Since(start), err
	})
	if err != nil {
		return nil, err
	}
	return []row{{"Attach a 12-megapixel photo", "ms", took[0], took[1], "decoding the JPEG", "500 ms"}}, nil
}
