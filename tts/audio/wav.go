package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The encodings of a WAV file.
const (
	encodingInteger    = 1
	encodingFloat      = 3
	encodingExtensible = 0xfffe // the real one follows the header
)

// A wavFormat is the start of a file's "fmt " chunk.
type wavFormat struct {
	Encoding, Channels  uint16
	Rate, BytesPerSec   uint32
	FrameSize, BitDepth uint16
}

// Decode reads a WAV file. Speech engines stream theirs, so its stated length may
// be zero or absurd, and many write floats; the usual libraries refuse both.
func Decode(file []byte) (Clip, error) {
	if len(file) < 12 || string(file[:4]) != "RIFF" || string(file[8:12]) != "WAVE" {
		return Clip{}, errors.New("the sound is not a WAV file")
	}
	var format wavFormat
	for rest := file[12:]; len(rest) >= 8; {
		name, size := string(rest[:4]), uint64(binary.LittleEndian.Uint32(rest[4:]))
		rest = rest[8:]
		body := rest[:min(size, uint64(len(rest)))]
		switch {
		case name == "fmt ":
			_, _ = binary.Decode(body, binary.LittleEndian, &format) // a short one stays empty, and is refused
			if format.Encoding == encodingExtensible && len(body) >= 26 {
				format.Encoding = binary.LittleEndian.Uint16(body[24:])
			}
		case name == "data" && size == 0:
			return format.decode(rest)
		case name == "data":
			return format.decode(body)
		}
		rest = rest[min(size+size%2, uint64(len(rest))):]
	}
	return Clip{}, errors.New("the WAV file is cut off before its sound")
}

func (f wavFormat) decode(data []byte) (Clip, error) {
	read := f.reader()
	if read == nil || f.Channels == 0 || f.Rate < 4000 || f.Rate > 384_000 {
		return Clip{}, fmt.Errorf("the WAV file is of a kind that Tomo cannot read: encoding %d, %d bits, %d channels, %d Hz", f.Encoding, f.BitDepth, f.Channels, f.Rate)
	}
	width, channels := int(f.BitDepth/8), int(f.Channels)
	c := Clip{Samples: make([]float32, len(data)/(width*channels)), Rate: int(f.Rate)}
	if len(c.Samples) == 0 {
		return Clip{}, errors.New("the WAV file holds no sound")
	}
	for i := range c.Samples {
		var sum float32
		for range channels {
			sum, data = sum+read(data[:width]), data[width:]
		}
		if !math.IsNaN(float64(sum)) {
			c.Samples[i] = max(-1, min(1, sum/float32(channels)))
		}
	}
	return c, nil
}

// reader returns what reads one sample, or nil.
func (f wavFormat) reader() func([]byte) float32 {
	switch integer := f.Encoding == encodingInteger; {
	case integer && f.BitDepth == 8:
		return func(b []byte) float32 { return (float32(b[0]) - 128) / 128 }
	case integer && (f.BitDepth == 16 || f.BitDepth == 24 || f.BitDepth == 32):
		// The top two bytes are all that speech needs.
		return func(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b[len(b)-2:]))) / (1 << 15) }
	case f.Encoding == encodingFloat && f.BitDepth == 32:
		return func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }
	}
	return nil
}

// WAV returns c as a file of 16-bit samples.
func (c Clip) WAV() []byte {
	const headerSize = 44
	size, order := uint32(2*len(c.Samples)), binary.LittleEndian
	file := order.AppendUint32(append(make([]byte, 0, headerSize+size), "RIFF"...), headerSize-8+size)
	file = order.AppendUint32(append(file, "WAVEfmt "...), 16)
	file, _ = binary.Append(file, order, wavFormat{encodingInteger, 1, uint32(c.Rate), uint32(2 * c.Rate), 2, 16}) // its size is fixed
	file = order.AppendUint32(append(file, "data"...), size)
	for _, sample := range c.Samples {
		file = order.AppendUint16(file, uint16(int16(max(math.MinInt16, min(math.MaxInt16, sample*(1<<15))))))
	}
	return file
}
