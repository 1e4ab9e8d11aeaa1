package app

import (
	"context"
	"sync"

	"tomo/pluginapi"
)

// A Camera is a Frontend that can see the screen, and lets the user know when it does.
type Camera interface {
	// CaptureScreen shows a sign as it takes the picture, and fails if it cannot.
	CaptureScreen(context.Context) (pluginapi.Capture, error)
	// ShowWatching sets the standing sign of a schedule, and returns at once.
	ShowWatching(on bool)
}

// watchers counts the schedules that the standing sign is for.
type watchers struct {
	mu    sync.Mutex
	count int
}

func (w *watchers) add(camera Camera, n int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.count += n
	camera.ShowWatching(w.count > 0)
}

func (g gated) CaptureScreen(ctx context.Context) (pluginapi.Capture, error) {
	camera, ok := g.app.front.(Camera)
	if !ok {
		return pluginapi.Capture{}, pluginapi.ErrNoWindow
	}
	capture, err := camera.CaptureScreen(ctx)
	if err == nil {
		g.app.log.Info("the screen was captured", "plugin", g.plugin)
	}
	return capture, err
}

func (g gated) WatchScreen() (stop func(), err error) {
	camera, ok := g.app.front.(Camera)
	if !ok {
		return nil, pluginapi.ErrNoWindow
	}
	watchers := &g.app.services.watchers
	watchers.add(camera, 1)
	return sync.OnceFunc(func() { watchers.add(camera, -1) }), nil
}
