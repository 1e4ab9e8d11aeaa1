//go:build cgo

package desktop

import (
	"context"
	"errors"
	"image"

	"tomo/pluginapi"
	"tomo/ui/desktop/grab"
)

func (d *desktop) ShowWatching(on bool) { d.do(func() { d.pet.sign.watch(on) }) }

func (d *desktop) CaptureScreen(ctx context.Context) (capture pluginapi.Capture, err error) {
	var display image.Rectangle
	aimed := make(chan error, 1)
	var own []image.Rectangle
	d.do(func() {
		var err error
		display, own, err = d.aim()
		aimed <- err
	})
	select {
	case err = <-aimed:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		return capture, err
	}
	capture.Own = own
	capture.Image, err = grab.Area(display)
	return capture, err
}

// aim shows the sign, and returns the character's display and Tomo's windows on it.
func (d *desktop) aim() (display image.Rectangle, own []image.Rectangle, err error) {
	displays := d.displays()
	switch {
	case d.pet.hidden:
		return display, nil, pluginapi.ErrHidden
	case len(displays) == 0:
		return display, nil, errors.New("no display is connected")
	}
	if d.pet.sign.flash(); !d.pet.window.OnTop() { // another window may be over the sign
		d.notify(d.tr("Looking at your screen"))
	}
	display = displays[0]
	own = append(own, d.pet.window.Bounds().Sub(display.Min))
	for _, open := range d.windows {
		own = append(own, open.bounds.Sub(display.Min))
	}
	return display, own, nil
}
