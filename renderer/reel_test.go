package renderer

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

// walks are one animation as Pillow writes it in each format: a square that goes from left
// to right over a white floor, red for 100 ms, green for 200 and blue for 300.
func walks(t testing.TB) map[string][]byte {
	files := map[string][]byte{}
	for _, name := range []string{"walk.gif", "walk.png", "walk-poster.png", "walk-lossless.webp", "walk-lossy.webp"} {
		var err error
		if files[name], err = fs.ReadFile(os.DirFS("testdata"), name); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

// squares names what is in each of the square's places, and then on the floor.
func squares(picture image.Image) (seen string) {
	for _, at := range []image.Point{{8, 8}, {24, 8}, {40, 8}, {24, 28}} {
		r, g, b, a := picture.At(at.X, at.Y).RGBA()
		if a < 0x8000 {
			seen += "."
		} else {
			seen += string("kbgcrmyw"[r>>15<<2|g>>15<<1|b>>15])
		}
	}
	return seen
}

func TestEachFormatPlaysItsFramesInTimeAndInALoop(t *testing.T) {
	const ms = time.Millisecond
	for name, data := range walks(t) {
		files := fstest.MapFS{name: {Data: data}}
		if first, err := Decode(name, files); err != nil || squares(first) != "r..w" {
			t.Fatalf("%s does not decode to its first frame: %v", name, err)
		}
		r, _ := openReel(name, files)
		f := newFilm(r, cut{density: 1, scale: 1})
		for _, c := range []struct {
			at, stays time.Duration
			want      string
		}{{350 * ms, 250 * ms, "..bw"}, {600 * ms, 100 * ms, "r..w"}, {700 * ms, 200 * ms, ".g.w"}} {
			s, stays, err := f.at(c.at)
			if err != nil {
				t.Fatal(name, err)
			}
			canvas := image.NewRGBA(r.bounds)
			if stamp(canvas, s, zoomed(1), whole); squares(canvas) != c.want || stays != c.stays {
				t.Errorf("%s at %v shows %s for %v, want %s for %v", name, c.at, squares(canvas), stays, c.want, c.stays)
			}
		}
	}
}

func gifOf(t *testing.T, animation *gif.GIF) []byte {
	var data bytes.Buffer
	if err := gif.EncodeAll(&data, animation); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func patch(area image.Rectangle, c color.Color) *image.Paletted {
	return image.NewPaletted(area, color.Palette{c})
}

func flicker(t *testing.T, frames, side, delay int) []byte {
	return gifOf(t, &gif.GIF{
		Image:  slices.Repeat([]*image.Paletted{patch(image.Rect(0, 0, 1, 1), color.White)}, frames),
		Delay:  slices.Repeat([]int{delay}, frames),
		Config: image.Config{Width: side, Height: side},
	})
}

func TestFrameThatAsksToBeUndoneIsUndone(t *testing.T) {
	r, err := readReel(bytes.NewReader(gifOf(t, &gif.GIF{
		Image: []*image.Paletted{
			patch(image.Rect(0, 0, 48, 32), color.White), patch(image.Rect(0, 0, 16, 16), color.Black), patch(image.Rect(32, 0, 48, 16), color.Black),
		},
		Delay:    make([]int, 3),
		Disposal: []byte{gif.DisposalNone, gif.DisposalPrevious, gif.DisposalNone},
	})))
	if err != nil {
		t.Fatal(err)
	}
	if last, err := r.frame(2); err != nil || squares(last) != "wwkw" {
		t.Errorf("the last frame is %s, with the error %v", squares(last), err)
	}
}

func TestFastAnimationKeepsItsLengthWithFewerFrames(t *testing.T) {
	r, err := readReel(bytes.NewReader(flicker(t, 100, 1, 2)))
	if err != nil {
		t.Fatal(err)
	}
	if shots := newFilm(r, cut{}).shots; len(shots) != 34 || shots[33].until != 2*time.Second {
		t.Errorf("there are %d shots, ending at %v", len(shots), shots[len(shots)-1].until)
	}
}

// narrowed has a PNG or a WebP file claim a width of one pixel, which the limits go by.
func narrowed(file []byte) []byte {
	if bytes.HasPrefix(file, []byte("RIFF")) {
		return slices.Concat(file[:24], []byte{0, 0, 0}, file[27:])
	}
	return slices.Concat(file[:8], pngChunk("IHDR", []byte{0, 0, 0, 1}, file[20:29]), file[33:])
}

func TestAnimationPastALimitOrCutOffIsRefusedWithTheCause(t *testing.T) {
	check := func(data []byte, want string) {
		t.Helper()
		if _, err := Decode("a", fstest.MapFS{"a": {Data: data}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %q", err, want)
		}
	}
	check(flicker(t, maxCels+1, 1, 0), "limit of 1000")
	check(flicker(t, 2, maxMovingSide+1, 0), "limit is 2048")
	check(flicker(t, 251, 1000, 0), "250 million")
	check(flicker(t, 1, maxSide+1, 0), "between 1 and 4096")
	for _, name := range []string{"walk.png", "walk-lossless.webp"} {
		check(narrowed(walks(t)[name]), "larger than the animation")
	}
	for _, data := range walks(t) {
		check(data[:len(data)-20], "cut off")
	}
}

func FuzzReel(f *testing.F) {
	for _, data := range walks(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := readReel(bytes.NewReader(data))
		if err != nil || r.bounds.Dx()*r.bounds.Dy() > 1<<16 {
			return
		}
		if picture, err := r.frame(len(r.cels) - 1); err == nil && picture.Bounds().Size() != r.bounds.Size() {
			t.Errorf("a frame of %v is in a file of %v", picture.Bounds(), r.bounds)
		}
	})
}
