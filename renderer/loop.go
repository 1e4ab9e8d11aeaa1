package renderer

import (
	"image"
	"time"
)

// These rates keep a moving character under a twentieth of a core with no graphics card.
const (
	// frameTime is the least time between two frames.
	frameTime = time.Second / 30
	// calmTime is the least for speech, gaze, dragging and animated images, which go on and on.
	calmTime = time.Second / 15
)

func (s *Stage) run() {
	var last, due time.Time // due is zero while no frame is wanted
	timer := time.NewTimer(0)
	timer.Stop()
	want := func(wait time.Duration) {
		if at := last.Add(wait); due.IsZero() || at.Before(due) {
			due = at
			timer.Reset(time.Until(due))
		}
	}
	draw := func(always bool) {
		timer.Stop()
		start := time.Now()
		next, drew := s.draw(always)
		if due = (time.Time{}); drew {
			last = start
		}
		if next > 0 {
			want(max(next, frameTime))
		}
	}
	for {
		select {
		case <-s.quit:
			return
		case <-s.wake:
			want(frameTime)
		case <-s.nudge:
			want(calmTime)
		case <-timer.C:
			draw(false)
		case flushed := <-s.flush:
			draw(true)
			close(flushed)
		}
	}
}

// draw asks for a frame, presents it if it is new, and returns how soon the next is due.
func (s *Stage) draw(always bool) (next time.Duration, drew bool) {
	for {
		st := s.current()
		if st.cast == nil || st.hidden {
			return 0, false
		}
		source := st.source()
		if source == nil {
			s.present(Picture{Image: s.canvas(canvasBounds(st.scene))})
			return 0, false
		}
		next, err := s.drawWith(source, st, always)
		if err == nil {
			return next, true
		}
		s.mu.Lock()
		if s.state.cast == st.cast {
			s.state.broken++
		}
		s.mu.Unlock()
		s.failed(source.Name, err)
	}
}

func (s *Stage) drawWith(source *Source, st state, always bool) (next time.Duration, err error) {
	scene, screen := st.scene, &st.cast.screen
	scene.Elapsed = s.now().Sub(st.cast.since)
	if scene.ReducedMotion {
		scene.GazeX, scene.GazeY = 0, 0
	}
	frame, err := source.Draw(scene)
	if err != nil {
		return 0, err
	}
	wanted := look{source, frame.Layers, scene.Scale, scene.ReducedMotion, st.hardEdges}
	if screen.fadeFrom(frame.Fade, scene.Elapsed); always || !screen.shows(wanted, scene.Elapsed) {
		canvas := s.canvas(canvasBounds(scene))
		if err := screen.paint(canvas, scene, wanted); err != nil {
			return 0, err
		}
		s.present(Picture{Image: canvas, Renderer: source.Name, Frame: frame})
	}
	return sooner(frame.Next, screen.changesAt-scene.Elapsed), nil
}

// canvas returns a clear picture.
func (s *Stage) canvas(bounds image.Rectangle) *image.RGBA {
	select {
	case spare := <-s.spare:
		if spare != nil && spare.Rect == bounds {
			clear(spare.Pix)
			return spare
		}
	default:
	}
	return image.NewRGBA(bounds)
}
