package harness

import (
	"context"
	"image"
	"sync"

	"tomo/pluginapi"
)

// A camera is the app.Camera of a test. It sees a blank screen until it is given another.
type camera struct {
	lock     sync.Mutex
	view     pluginapi.Capture
	captures int
	watching bool
}

// SetScreen sets what captures show from now on.
func (c *camera) SetScreen(view pluginapi.Capture) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.view = view
}

// Signs returns how many captures the user has been told of, and whether a schedule's
// sign is up.
func (c *camera) Signs() (captures int, watching bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.captures, c.watching
}

func (c *camera) CaptureScreen(context.Context) (pluginapi.Capture, error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.captures++; c.view.Image == nil {
		c.view.Image = image.NewRGBA(image.Rect(0, 0, 640, 360))
	}
	return c.view, nil
}

func (c *camera) ShowWatching(on bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.watching = on
}
