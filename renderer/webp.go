package renderer

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/draw"
	"io"
	"slices"
	"time"

	"golang.org/x/image/riff"
)

// splitWebP cuts an animated WebP into cels, and finds none in a still one.
func (r *reel) splitWebP(data []byte) error {
	const frameHeader = 16
	_, chunks, err := riff.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	for {
		kind, _, chunk, err := chunks.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return errCutOff
		case string(kind[:]) != "ANMF":
			continue
		}
		frame, err := io.ReadAll(chunk)
		if err != nil || len(frame) < frameHeader {
			return errCutOff
		}
		if err := r.add(webpCel(frame[:frameHeader], frame[frameHeader:])); err != nil {
			return err
		}
	}
}

func webpCel(header, pixels []byte) cel {
	const clears, replaces, hasAlpha = 1, 2, 0x10
	number := func(at int) int { return int(binary.LittleEndian.Uint32(header[at:]) & 0xffffff) }
	// Lossy pixels keep their alpha apart, and a still file must announce that.
	var extended []byte
	if bytes.HasPrefix(pixels, []byte("ALPH")) {
		extended = slices.Concat([]byte("VP8X"), []byte{10, 0, 0, 0, hasAlpha, 0, 0, 0}, header[6:12])
	}
	size := binary.LittleEndian.AppendUint32(nil, uint32(len("WEBP")+len(extended)+len(pixels)))
	c := cel{
		file:  [][]byte{[]byte("RIFF"), size, []byte("WEBP"), extended, pixels},
		area:  image.Rect(0, 0, number(6)+1, number(9)+1).Add(image.Pt(2*number(0), 2*number(3))),
		delay: time.Duration(number(12)) * time.Millisecond,
	}
	if header[15]&clears != 0 {
		c.after = clearArea
	}
	if header[15]&replaces != 0 {
		c.op = draw.Src
	}
	return c
}
