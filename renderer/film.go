package renderer

import (
	"image"
	"time"
)

// filmRoom is how many bytes of one animation's sprites are kept. The rest are made
// again each time round.
const filmRoom = 64 << 20

// A film is a layer's image as sprites: one for a still picture, or else one for each shot.
type film struct {
	cut   cut
	reel  *reel // nil once every shot has its sprite
	shots []shot
	made  int // how many of shots have a sprite
	bytes int // that they hold

	began time.Duration // when it came on the screen
	used  int           // the painter's count of frames when it was last drawn
}

// A shot is a frame of the file, shown until a time in the loop.
type shot struct {
	cel    int
	until  time.Duration
	sprite *sprite
}

func stillFilm(picture image.Image, c cut) *film {
	s := c.sprite(picture)
	return &film{shots: []shot{{sprite: s}}, bytes: s.bytes()}
}

// newFilm passes over frames that come faster than they are worth drawing.
func newFilm(r *reel, c cut) *film {
	const briefest = calmTime * 9 / 10
	f := &film{cut: c, reel: r}
	var since, now time.Duration
	for i, cel := range r.cels {
		if i == 0 || now-since >= briefest {
			f.shots, since = append(f.shots, shot{cel: i}), now
		}
		now += cel.delay
		f.shots[len(f.shots)-1].until = now
	}
	return f
}

// at returns the sprite for a time since the film began, and how long it stays, or zero
// if it never changes.
func (f *film) at(played time.Duration) (s *sprite, stays time.Duration, err error) {
	i := 0
	if len(f.shots) > 1 {
		played %= f.shots[len(f.shots)-1].until
		for f.shots[i].until <= played {
			i++
		}
		stays = f.shots[i].until - played
	}
	if s = f.shots[i].sprite; s != nil {
		return s, stays, nil
	}
	picture, err := f.reel.frame(f.shots[i].cel)
	if err != nil {
		return nil, 0, err
	}
	if s = f.cut.sprite(picture); f.bytes < filmRoom {
		f.shots[i].sprite, f.made, f.bytes = s, f.made+1, f.bytes+s.bytes()
	}
	if f.made == len(f.shots) {
		f.reel = nil
	}
	return s, stays, nil
}
