package tts

import (
	"encoding/binary"
	"testing"
	"time"
)

const (
	testRate = 8000
	// Offsets in the header that tone writes.
	rateAt, frameSizeAt, dataSizeAt = 24, 32, 40
)

// tone returns a WAV file of a square wave at an eighth of full scale.
func tone(d time.Duration) []byte {
	n := int(d.Seconds() * testRate)
	file := []byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data")
	file = binary.LittleEndian.AppendUint32(file, uint32(2*n))
	for i := range n {
		file = append(file, 0, []byte{0x10, 0xf0}[i/10%2])
	}
	return file
}

func withField(file []byte, offset int, value uint32) []byte {
	binary.LittleEndian.PutUint32(file[offset:], value)
	return file
}

func TestPipedWAVEndsWhereItsDataDoes(t *testing.T) {
	c, err := decode(withField(tone(time.Second), dataSizeAt, 0x7ffff000))
	if err != nil || len(c.samples) != testRate || c.rate != testRate {
		t.Errorf("%d samples at %d Hz, %v", len(c.samples), c.rate, err)
	}
}

func TestBrokenWAVIsAnError(t *testing.T) {
	for name, file := range map[string][]byte{
		"not a WAV":     []byte("<html>"),
		"no samples":    tone(0),
		"no rate":       withField(tone(time.Second), rateAt, 0),
		"no frame size": withField(tone(time.Second), frameSizeAt, 16<<16),
	} {
		if _, err := decode(file); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestLevelFollowsTheSound(t *testing.T) {
	c, err := decode(tone(time.Second))
	if err != nil {
		t.Fatal(err)
	}
	if during, after := c.level(0), c.level(2*testRate); during != 0.5 || after != 0 {
		t.Errorf("level is %v during the tone and %v after it", during, after)
	}
}
