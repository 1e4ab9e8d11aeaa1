package renderer

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"slices"
	"time"
)

// splitPNG cuts an animated PNG into cels, and finds none in a still one.
func (r *reel) splitPNG(data []byte) error {
	const signature, wrapping = 8, 12 // a chunk's length, kind and checksum are its wrapping
	var header, palette, transparency []byte
	animated := false
	for rest := data[signature:]; len(rest) >= wrapping; {
		size := int64(binary.BigEndian.Uint32(rest))
		kind := string(rest[4:8])
		if kind == "IEND" || kind == "IDAT" && !animated {
			break
		}
		if size > int64(len(rest)-wrapping) {
			return errCutOff
		}
		chunk, body := rest[:size+wrapping], rest[8:8+size]
		rest = rest[len(chunk):]
		switch kind {
		case "IHDR":
			header = body
		case "PLTE":
			palette = chunk
		case "tRNS":
			transparency = chunk
		case "acTL":
			animated = true
		case "fcTL":
			if len(body) != 26 || len(header) != 13 {
				return errCutOff
			}
			c := apngCel(body)
			c.file = [][]byte{data[:signature], pngChunk("IHDR", body[4:12], header[8:]), palette, transparency, pngChunk("IEND")}
			if err := r.add(c); err != nil {
				return err
			}
		case "fdAT":
			chunk = pngChunk("IDAT", body[min(4, len(body)):])
			fallthrough
		case "IDAT":
			// Pixels that come before any frame are only for viewers that cannot animate.
			if len(r.cels) > 0 {
				c := &r.cels[len(r.cels)-1]
				c.file = slices.Insert(c.file, len(c.file)-1, chunk)
			}
		}
	}
	return nil
}

// apngCel reads a frame control chunk.
func apngCel(control []byte) cel {
	number := func(at int) int { return int(binary.BigEndian.Uint32(control[at:])) }
	count, perSecond := binary.BigEndian.Uint16(control[20:]), binary.BigEndian.Uint16(control[22:])
	c := cel{
		area:  image.Rect(0, 0, number(4), number(8)).Add(image.Pt(number(12), number(16))),
		delay: time.Duration(count) * time.Second / time.Duration(cmp.Or(perSecond, 100)),
		after: map[byte]disposal{1: clearArea, 2: restoreArea}[control[24]],
	}
	if control[25] == 0 {
		c.op = draw.Src
	}
	return c
}

func pngChunk(kind string, pieces ...[]byte) []byte {
	body := slices.Concat(pieces...)
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(kind), body)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}
