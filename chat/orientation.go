package chat

import (
	"bytes"
	"encoding/binary"
	"image"
)

// exifOf returns the EXIF block of a JPEG, PNG or WebP file, with all that follows it.
func exifOf(file []byte) []byte {
	// In WebP the chunk's length comes between its name and the block.
	for name, gap := range map[string]int{"Exif\x00\x00": 0, "eXIf": 0, "EXIF": 4} {
		for _, rest, found := bytes.Cut(file, []byte(name)); found; _, rest, found = bytes.Cut(rest, []byte(name)) {
			block := rest[min(gap, len(rest)):]
			if len(block) >= 8 && (string(block[:4]) == "II*\x00" || string(block[:4]) == "MM\x00*") {
				return block
			}
		}
	}
	return nil
}

// An orientation is EXIF's word, from 1 to 8, for how a camera was held.
type orientation uint16

func orientationOf(exif []byte) orientation {
	const tag, fieldSize = 0x0112, 12
	if exif == nil {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := exif[min(uint64(order.Uint32(exif[4:])), uint64(len(exif)-2)):]
	for left, fields := order.Uint16(directory), directory[2:]; left > 0 && len(fields) >= fieldSize; left, fields = left-1, fields[fieldSize:] {
		if order.Uint16(fields) == tag {
			return orientation(order.Uint16(fields[8:]))
		}
	}
	return 1
}

// upright turns and mirrors a picture to how it is meant to be seen.
func (o orientation) upright(stored *image.RGBA) *image.RGBA {
	if o < 2 || o > 8 {
		return stored
	}
	flipX, flipY, swap := o == 2 || o == 3 || o == 7 || o == 8, o == 3 || o == 4 || o == 6 || o == 7, o >= 5
	size := stored.Rect.Size()
	seen := image.NewRGBA(stored.Rect)
	if swap {
		seen = image.NewRGBA(image.Rect(0, 0, size.Y, size.X))
	}
	for y := range size.Y {
		for x := range size.X {
			to := image.Pt(x, y)
			if flipX {
				to.X = size.X - 1 - x
			}
			if flipY {
				to.Y = size.Y - 1 - y
			}
			if swap {
				to.X, to.Y = to.Y, to.X
			}
			seen.SetRGBA(to.X, to.Y, stored.RGBAAt(x, y))
		}
	}
	return seen
}
