package renderer

import (
	"encoding/binary"
	"image"
	"time"
)

// splitGIF cuts a GIF into cels. gif.DecodeAll would hold every frame at once, however
// many a small file claims.
func (r *reel) splitGIF(data []byte) error {
	const (
		extension, descriptor, trailer = 0x21, 0x2c, 0x3b
		graphicControl                 = 0xf9
	)
	number := func(b []byte) int { return int(binary.LittleEndian.Uint16(b)) }
	at := min(len(data), 13+gifPaletteSize(data[10]))
	header, control := data[:at], []byte(nil)
	for at < len(data) && data[at] != trailer {
		block := data[at:]
		start := 2
		if block[0] == descriptor && len(block) > 9 {
			start = 11 + gifPaletteSize(block[9])
		} else if block[0] != extension {
			return errCutOff
		}
		end := start
		for end < len(block) && block[end] != 0 {
			end += 1 + int(block[end])
		}
		if end >= len(block) {
			return errCutOff
		}
		block, at = block[:end+1], at+end+1
		if block[0] == extension {
			if block[1] == graphicControl && len(block) == 8 {
				control = block
			}
			continue
		}
		c := cel{
			file: [][]byte{header, control, block, {trailer}},
			area: image.Rect(0, 0, number(block[5:]), number(block[7:])).Add(image.Pt(number(block[1:]), number(block[3:]))),
		}
		if control != nil {
			c.delay = time.Duration(number(control[4:])) * 10 * time.Millisecond
			c.after = map[byte]disposal{2: clearArea, 3: restoreArea}[control[3]>>2&7]
		}
		if err := r.add(c); err != nil {
			return err
		}
		control = nil
	}
	return nil
}

func gifPaletteSize(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}
