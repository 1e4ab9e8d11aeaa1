package audio

import (
	"encoding/binary"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// Offsets in the header that WAV writes.
const channelsAt, rateAt, dataSizeAt = 22, 24, 40

// tone returns a second of a square wave at an eighth of full scale.
func tone() Clip {
	c := Clip{Rate: 8000}
	for i := range c.Rate {
		c.Samples = append(c.Samples, []float32{0.125, -0.125}[i/10%2])
	}
	return c
}

func withField(offset int, value uint32) []byte {
	file := tone().WAV()
	binary.LittleEndian.PutUint32(file[offset:], value)
	return file
}

func TestStreamedWAVEndsWhereItsDataDoes(t *testing.T) {
	for _, stated := range []uint32{16_000, 0, 0x7ffff000, math.MaxUint32} {
		if c, err := Decode(withField(dataSizeAt, stated)); err != nil || !slices.Equal(c.Samples, tone().Samples) {
			t.Errorf("with a stated size of %d: %d samples, %v", stated, len(c.Samples), err)
		}
	}
}

func TestEveryKindOfWAVThatSoxWritesIsRead(t *testing.T) {
	if _, err := exec.LookPath("sox"); err != nil {
		t.Skip("sox is not installed")
	}
	for _, kind := range []string{"-b 8", "-b 16 -c 2", "-b 24", "-b 32 -c 6", "-b 32 -e float"} {
		file, err := exec.CommandContext(t.Context(), "sox", strings.Fields("-n -r 44100 "+kind+" -t wav - synth 1 sine 440 vol 0.5")...).Output()
		if err != nil {
			t.Fatal(err)
		}
		c, err := Decode(file)
		if err != nil {
			t.Fatalf("%s: %v", kind, err)
		}
		for _, c := range []Clip{c, c.At(CaptureRate), c.At(48_000)} {
			if power := Power(c.Samples); c.Duration().Round(time.Millisecond) != time.Second || math.Abs(power-0.5/math.Sqrt2) > 0.01 {
				t.Errorf("%s at %d Hz: %v of power %v", kind, c.Rate, c.Duration(), power)
			}
		}
	}
}

func TestBrokenWAVNamesItsFault(t *testing.T) {
	for _, c := range []struct {
		file []byte
		want string
	}{
		{[]byte("ID3\x04 and the rest of an MP3"), "not a WAV"},
		{tone().WAV()[:30], "cut off"},
		{Clip{Rate: 8000}.WAV(), "no sound"},
		{withField(rateAt, 0), "0 Hz"},
		{withField(channelsAt, 8000<<16), "0 channels"},
	} {
		if _, err := Decode(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("err = %v, want %q", err, c.want)
		}
	}
}

func TestLevelFollowsTheSound(t *testing.T) {
	if during, after := tone().level(0), tone().level(16_000); during != 0.5 || after != 0 {
		t.Errorf("level is %v during the tone and %v after it", during, after)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(tone().WAV()[:100])
	f.Fuzz(func(t *testing.T, file []byte) {
		c, err := Decode(file)
		if err != nil {
			return
		}
		if len(c.Samples) > len(file) || slices.ContainsFunc(c.At(CaptureRate).Samples, func(s float32) bool { return !(s >= -1.001 && s <= 1.001) }) {
			t.Errorf("%d bytes give %v", len(file), c.Samples)
		}
	})
}
