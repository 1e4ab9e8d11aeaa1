// Package blob draws a character as a small jelly that watches the pointer.
//
// It shows how a renderer stays cheap: art.go paints each part once, and a frame
// only says where the parts go. It asks for another frame only while something
// moves by itself, so at rest it costs nothing.
//
// To meet it, copy the character folder into Tomo's characters folder as "blob".
package blob

import (
	"image"
	"math"
	"time"

	"tomo/pluginapi"
)

const (
	// side is the size of the square that the blob is laid out in.
	side      = 160.0
	frameTime = time.Second / 15
)

// Init is the entry point that plugin.yaml names.
func Init(reg *pluginapi.Registry, _ pluginapi.PluginContext) error {
	var a *art // Init holds up every start, so the painting waits for the first frame
	reg.Renderer(pluginapi.Renderer{Name: "blob", Title: "Blob", Draw: func(scene pluginapi.Scene) (pluginapi.Frame, error) {
		if a == nil {
			a = paint()
		}
		return a.draw(scene)
	}})
	return nil
}

func (a *art) draw(scene pluginapi.Scene) (pluginapi.Frame, error) {
	f, known := a.faces[scene.Expression]
	if !known {
		f = a.faces[pluginapi.ExpressionNeutral]
	}
	gazeX, gazeY := scene.GazeX, scene.GazeY
	if scene.Thinking {
		gazeX, gazeY = 0.7, -1
	}
	// The face slides further than the body, which makes the body look round.
	hop := 4 * scene.Speech
	x, y := 80+9*gazeX, 102+6*gazeY-hop

	s := &sheet{width: float64(scene.Character.Width), height: float64(scene.Character.Height)}
	s.place(a.body, 80+2*gazeX, 94-hop, 1)
	s.place(a.cheek, x-34, y+12, 1)
	s.place(a.cheek, x+34, y+12, 1)
	s.place(f.eye, x-22, y, 1)
	s.place(f.eye, x+22, y, 1)
	if scene.Speech > 0.05 {
		s.place(a.openMouth, x, y+14, 0.6+0.8*scene.Speech)
	} else {
		s.place(f.mouth, x, y+13, 1)
	}
	if !scene.Thinking || scene.ReducedMotion {
		return pluginapi.Frame{Layers: s.layers}, nil
	}
	for _, i := range []float64{0, 1, 2} {
		pulse := math.Sin(5*scene.Elapsed.Seconds() - i)
		s.place(a.bubble, 118+13*i, 44-12*i, 0.7+0.2*i+0.15*pulse)
	}
	return pluginapi.Frame{Layers: s.layers, Next: frameTime}, nil
}

// A sheet collects layers, standing the square on the bottom of a canvas of any size.
type sheet struct {
	width, height float64
	layers        []pluginapi.Layer
}

// place centres a part on a point of the square.
func (s *sheet) place(part *image.RGBA, x, y, scale float64) {
	zoom := math.Min(s.width, s.height) / side
	density := detail / zoom
	s.layers = append(s.layers, pluginapi.Layer{
		Pixels:  part,
		Density: density,
		X:       s.width/2 + (x-side/2)*zoom - float64(part.Rect.Dx())/density/2,
		Y:       s.height + (y-side)*zoom - float64(part.Rect.Dy())/density/2,
		Scale:   scale,
	})
}
