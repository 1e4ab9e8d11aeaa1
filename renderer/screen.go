package renderer

import (
	"image"
	"reflect"
	"time"

	"tomo/pluginapi"
)

// fadeStep is the time between the frames of a cross-fade.
const fadeStep = time.Second / 20

// A screen remembers the picture that is showing, so that the same one is not painted
// again, and another can fade from it.
type screen struct {
	painter   *painter
	picture   *image.RGBA
	look      look
	changesAt time.Duration // when a fade or an animated image moves on; zero if none does

	leaving           *image.RGBA // what is fading out, if anything
	fadeBegan, fadeIn time.Duration
}

// A look is all that a still picture depends on.
type look struct {
	source        *Source
	layers        []pluginapi.Layer
	scale         float64
	reducedMotion bool
	hardEdges     bool
}

func (s *screen) shows(l look, now time.Duration) bool {
	return (s.changesAt == 0 || now < s.changesAt) && reflect.DeepEqual(l, s.look)
}

// fadeFrom starts a cross-fade from the picture that is showing, unless its length is zero.
func (s *screen) fadeFrom(length, now time.Duration) {
	if length > 0 && s.picture != nil {
		// The first frame is already a step on its way.
		s.leaving, s.fadeBegan, s.fadeIn, s.look = clone(s.picture), now-fadeStep, length+fadeStep, look{}
	}
}

func (s *screen) paint(canvas *image.RGBA, scene pluginapi.Scene, l look) error {
	next, err := s.painter.paint(canvas, scene, l.layers, l.source.Files)
	if err != nil {
		return err
	}
	if faded := scene.Elapsed - s.fadeBegan; s.leaving != nil && s.leaving.Rect == canvas.Rect && faded < s.fadeIn {
		dissolve(canvas, s.leaving, share(1-float64(faded)/float64(s.fadeIn)))
		next = sooner(next, fadeStep)
	} else {
		s.leaving = nil
	}
	if l.hardEdges {
		harden(canvas)
	}
	if s.picture, s.look, s.changesAt = canvas, l, 0; next > 0 {
		s.changesAt = scene.Elapsed + next
	}
	return nil
}
