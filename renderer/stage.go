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

// A Source is a renderer and its plugin's folder. Sources are compared by
// address.
type Source struct {
	pluginapi.Renderer
	Files fs.FS
}

// A Picture is a painted frame.
type Picture struct {
	Image    *image.RGBA // not changed until it is recycled
	Renderer string      // empty, with a clear Image, if there is none that works
	Frame    pluginapi.Frame
}

// A Stage draws on a goroutine of its own, and only when there is cause.
type Stage struct {
	now     func() time.Time
	present func(Picture)
	failed  func(renderer string, err error)
	wake    chan struct{} // something has happened
	nudge   chan struct{} // something that changes all the time has changed
	flush   chan chan struct{}
	quit    chan struct{}
	spare   chan *image.RGBA

	mu    sync.Mutex
	state state
	stale bool // the cast's files may have changed
}

// state is all that decides what is drawn.
type state struct {
	scene     pluginapi.Scene
	cast      *cast
	sources   []*Source // the renderers that may draw, best first
	broken    int       // how many of them have failed
	hidden    bool
	hardEdges bool
}

// source returns the renderer that draws now, if any does.
func (s state) source() *Source {
	if s.hidden || s.broken == len(s.sources) {
		return nil
	}
	return s.sources[s.broken]
}

// A cast is one entrance of a character.
type cast struct {
	since  time.Time
	screen screen // only the stage's goroutine uses it
}

// NewStage starts a stage that hands its pictures to present.
func NewStage(now func() time.Time, present func(Picture), failed func(renderer string, err error)) *Stage {
	s := &Stage{
		now:     now,
		present: present,
		failed:  failed,
		wake:    make(chan struct{}, 1),
		nudge:   make(chan struct{}, 1),
		flush:   make(chan chan struct{}),
		quit:    make(chan struct{}),
		spare:   make(chan *image.RGBA, 1),
		state:   state{scene: pluginapi.Scene{Expression: pluginapi.ExpressionNeutral, Scale: 1}},
	}
	go s.run()
	return s
}

// Cast puts a character on the stage. Each source stands in for the one before
// it. Casting the same again changes nothing.
func (s *Stage) Cast(c pluginapi.Character, files fs.FS, sources ...*Source) {
	s.mu.Lock()
	defer s.mu.Unlock()
	st := &s.state
	same := st.cast != nil && !s.stale && reflect.DeepEqual(st.scene.Character, c)
	if same && slices.Equal(st.sources, sources) {
		return
	}
	// A change among the stand-ins does not disturb the renderer that is drawing.
	undisturbed := same && st.broken == 0 && len(st.sources) > 0 && len(sources) > 0 && st.sources[0] == sources[0]
	if st.sources = sources; undisturbed {
		return
	}
	st.scene.Character, st.broken, s.stale = c, 0, false
	st.scene.Entrance++
	st.cast = &cast{since: s.now(), screen: screen{painter: newPainter(files)}}
	offer(s.wake, struct{}{})
}

// Reload has the next Cast read the character afresh, even if it seems the same.
func (s *Stage) Reload() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stale = true
}

// SetExpression changes the face.
func (s *Stage) SetExpression(name string) { set(s, s.wake, &s.state.scene.Expression, name) }

// SetThinking says whether a reply is awaited.
func (s *Stage) SetThinking(on bool) { set(s, s.wake, &s.state.scene.Thinking, on) }

// SetSpeech passes on the loudness of the voice.
func (s *Stage) SetSpeech(level float64) { set(s, s.nudge, &s.state.scene.Speech, level) }

// SetTalking says whether words are appearing with no voice.
func (s *Stage) SetTalking(on bool) { set(s, s.nudge, &s.state.scene.Talking, on) }

// SetGaze points the eyes.
func (s *Stage) SetGaze(x, y float64) {
	set(s, s.nudge, &s.state.scene.GazeX, x)
	set(s, s.nudge, &s.state.scene.GazeY, y)
}

// SetScale sets the number of pixels to a canvas unit.
func (s *Stage) SetScale(scale float64) { set(s, s.wake, &s.state.scene.Scale, scale) }

// SetReducedMotion passes on the user's setting.
func (s *Stage) SetReducedMotion(on bool) { set(s, s.wake, &s.state.scene.ReducedMotion, on) }

// SetHidden stops and restarts all drawing.
func (s *Stage) SetHidden(hidden bool) { set(s, s.wake, &s.state.hidden, hidden) }

// SetComposited says whether the screen can show a pixel that is partly transparent.
// If not, each pixel of a picture is either clear or solid.
func (s *Stage) SetComposited(on bool) { set(s, s.wake, &s.state.hardEdges, !on) }

// Poke reports a click at a point of the canvas.
func (s *Stage) Poke(x, y float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	scene := &s.state.scene
	scene.Pokes, scene.PokeX, scene.PokeY = scene.Pokes+1, x, y
	offer(s.wake, struct{}{})
}

// SetHeld reports that the character has been dragged a further dx and dy canvas units,
// or that it has been put down.
func (s *Stage) SetHeld(held bool, dx, dy float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	scene, signal := &s.state.scene, s.nudge
	if held != scene.Held {
		signal = s.wake
	}
	if held && !scene.Held {
		scene.DragX, scene.DragY = 0, 0
	}
	scene.Held, scene.DragX, scene.DragY = held, scene.DragX+dx, scene.DragY+dy
	offer(signal, struct{}{})
}

// WantsGaze reports whether SetGaze would change the picture.
func (s *Stage) WantsGaze() bool {
	st := s.current()
	return st.source() != nil && !st.source().IgnoreGaze && !st.scene.ReducedMotion
}

// Recycle takes back a picture that a later one has replaced, to paint another in.
func (s *Stage) Recycle(picture *image.RGBA) { offer(s.spare, picture) }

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

func (s *Stage) current() state {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}

func set[T comparable](s *Stage, signal chan struct{}, field *T, value T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if *field != value {
		*field = value
		offer(signal, struct{}{})
	}
}

// offer sends a value unless the channel is full.
func offer[T any](c chan T, value T) {
	select {
	case c <- value:
	default:
	}
}
