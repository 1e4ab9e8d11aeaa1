// Package renderer turns the character's state into pictures. It asks a plugin's
// renderer for layers and paints them; a front end shows the result. It imports
// nothing of Tomo but pluginapi.
package renderer

import (
	"image"
	"io/fs"
	"reflect"
	"slices"
	"sync"
	"time"

	"tomo/pluginapi"
)

// frameTime is the least time between two frames.
const frameTime = time.Second / 30

// A Source is a renderer and its plugin's folder. Sources are compared by
// address.
type Source struct {
	pluginapi.Renderer
	Files fs.FS
}

// A Picture is a painted frame.
type Picture struct {
	Image    *image.RGBA // never changed afterwards
	Renderer string      // empty, with a clear Image, if there is none that works
	Frame    pluginapi.Frame
}

// A Stage draws on a goroutine of its own, and only when there is cause.
type Stage struct {
	now     func() time.Time
	present func(Picture)
	failed  func(renderer string, err error)
	wake    chan struct{}
	flush   chan chan struct{}
	quit    chan struct{}
	spare   chan *image.RGBA

	mu        sync.Mutex
	scene     pluginapi.Scene
	cast      *cast
	hidden    bool
	stale     bool
	hardEdges bool
}

// A cast is a character and the renderers that may draw it, best first.
type cast struct {
	sources []*Source
	broken  int // how many of sources have failed
	since   time.Time
	painter *painter
}

// NewStage starts a stage that hands its pictures to present.
func NewStage(now func() time.Time, present func(Picture), failed func(renderer string, err error)) *Stage {
	s := &Stage{
		now:     now,
		flush:   make(chan chan struct{}),
		present: present,
		failed:  failed,
		wake:    make(chan struct{}, 1),
		quit:    make(chan struct{}),
		scene:   pluginapi.Scene{Expression: pluginapi.ExpressionNeutral, Scale: 1},
	}
	go s.run()
	return s
}

// Cast puts a character on the stage. Each source stands in for the one before
// it. Casting the same again changes nothing.
func (s *Stage) Cast(c pluginapi.Character, files fs.FS, sources ...*Source) {
	s.change(func() bool {
		if s.cast != nil && !s.stale && reflect.DeepEqual(s.scene.Character, c) && slices.Equal(s.cast.sources, sources) {
			return false
		}
		s.scene.Character, s.stale = c, false
		s.scene.Entrance++
		s.cast = &cast{sources: sources, since: s.now(), painter: newPainter(files)}
		return true
	})
}

// SetExpression changes the face.
func (s *Stage) SetExpression(name string) { set(s, &s.scene.Expression, name) }

// SetThinking says whether a reply is awaited.
func (s *Stage) SetThinking(on bool) { set(s, &s.scene.Thinking, on) }

// SetSpeech passes on the loudness of the voice.
func (s *Stage) SetSpeech(level float64) { set(s, &s.scene.Speech, level) }

// SetScale sets the number of pixels to a canvas unit.
func (s *Stage) SetScale(scale float64) { set(s, &s.scene.Scale, scale) }

// SetHidden stops and restarts all drawing.
func (s *Stage) SetHidden(hidden bool) { set(s, &s.hidden, hidden) }

// SetGaze points the eyes.
func (s *Stage) SetGaze(x, y float64) {
	set(s, &s.scene.GazeX, x)
	set(s, &s.scene.GazeY, y)
}

// SetTalking says whether words are appearing with no voice.
func (s *Stage) SetTalking(on bool) { set(s, &s.scene.Talking, on) }

// SetReducedMotion passes on the user's setting.
func (s *Stage) SetReducedMotion(on bool) { set(s, &s.scene.ReducedMotion, on) }

// SetComposited says whether the screen can show a pixel that is partly transparent.
// If not, each pixel of a picture is either clear or solid.
func (s *Stage) SetComposited(on bool) { set(s, &s.hardEdges, !on) }

// Poke reports a click at a point of the canvas.
func (s *Stage) Poke(x, y float64) {
	s.change(func() bool {
		s.scene.Pokes++
		s.scene.PokeX, s.scene.PokeY = x, y
		return true
	})
}

// SetHeld reports that the character has been dragged a further dx and dy canvas units,
// or that it has been put down.
func (s *Stage) SetHeld(held bool, dx, dy float64) {
	s.change(func() bool {
		if held && !s.scene.Held {
			s.scene.DragX, s.scene.DragY = 0, 0
		}
		s.scene.Held, s.scene.DragX, s.scene.DragY = held, s.scene.DragX+dx, s.scene.DragY+dy
		return true
	})
}

// Recycle takes back a picture that is no longer shown, to paint another in.
func (s *Stage) Recycle(picture *image.RGBA) {
	select {
	case s.spare <- picture:
	default:
	}
}

// Reload has the next Cast read the character afresh, even if it seems the same.
func (s *Stage) Reload() { set(s, &s.stale, true) }

// WantsGaze reports whether SetGaze would change the picture.
func (s *Stage) WantsGaze() bool {
	_, source, _ := s.current()
	return source != nil && !source.IgnoreGaze
}

// Flush returns once the scene as it is now has been presented.
func (s *Stage) Flush() {
	flushed := make(chan struct{})
	select {
	case s.flush <- flushed:
		<-flushed
	case <-s.quit:
	}
}

// Close ends the stage's goroutine.
func (s *Stage) Close() { close(s.quit) }

func set[T comparable](s *Stage, field *T, value T) {
	s.change(func() bool {
		old := *field
		*field = value
		return old != value
	})
}

func (s *Stage) change(apply func() (changed bool)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if apply() {
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

// current returns a nil cast while there is nothing to draw.
func (s *Stage) current() (pluginapi.Scene, *Source, *cast) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.cast
	switch {
	case c == nil || s.hidden:
		return s.scene, nil, nil
	case c.broken == len(c.sources):
		return s.scene, nil, c
	}
	return s.scene, c.sources[c.broken], c
}

func (s *Stage) run() {
	var again <-chan time.Time
	var last time.Time
	for {
		flushed := make(chan struct{})
		select {
		case <-s.quit:
			return
		case <-s.wake:
		case <-again:
		case flushed = <-s.flush:
		}
		time.Sleep(time.Until(last.Add(frameTime)))
		start := time.Now()
		next, drew := s.draw()
		close(flushed)
		if again = nil; next > 0 {
			again = time.After(next)
		}
		if drew {
			last = start
		}
	}
}

// draw presents a frame, and returns how soon the renderer wants another.
func (s *Stage) draw() (next time.Duration, drew bool) {
	for {
		scene, source, c := s.current()
		if c == nil {
			return 0, false
		}
		if source == nil {
			s.present(Picture{Image: newCanvas(scene)})
			return 0, false
		}
		scene.Elapsed = s.now().Sub(c.since)
		frame, err := source.Draw(scene)
		var painted *image.RGBA
		if err == nil {
			painted, err = c.painter.paint(scene, frame.Layers, source.Files)
		}
		if err == nil {
			s.present(Picture{Image: painted, Renderer: source.Name, Frame: frame})
			return frame.Next, true
		}
		s.mu.Lock()
		c.broken++
		s.mu.Unlock()
		s.failed(source.Name, err)
	}
}
