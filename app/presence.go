package app

import (
	"fmt"
	"slices"
	"strings"

	"tomo/app/surface"
	"tomo/pluginapi"
	"tomo/renderer"
)

// fallbackRenderer stands in for one that is missing or has failed.
const fallbackRenderer = "portrait"

func (a *App) openPresence() {
	if screen, ok := a.front.(Screen); ok {
		a.stage = renderer.NewStage(a.now, screen.Present, func(name string, err error) {
			if a.life.Err() == nil {
				a.warn(fmt.Errorf("the character can no longer be drawn by %q: %w", name, err))
			}
		})
		a.face.stage = a.stage
		a.stage.SetScale(a.settings.Get().Appearance.Scale) // until the window knows its screen
	}
	a.openVoice()
}

func (a *App) closePresence() {
	a.closeVoice()
	if a.stage != nil {
		a.stage.Close()
	}
}

// Stage lets a Screen report its scale, the pointer and whether it is hidden.
func (a *App) Stage() *renderer.Stage { return a.stage }

// restage has the next recast read the character's pictures afresh.
func (a *App) restage() {
	if a.stage != nil {
		a.stage.Reload()
	}
}

// recast gives the stage the character's renderer, as far as it has loaded.
func (a *App) recast() {
	if a.stage == nil {
		return
	}
	a.casting.Lock()
	defer a.casting.Unlock()
	a.stage.SetReducedMotion(a.settings.Get().Appearance.ReducedMotion)
	loaded := a.hasStarted()
	who, catalog := a.Character(), a.loader.Catalog()
	var sources []*renderer.Source
	for _, name := range slices.Compact([]string{strings.ToLower(who.Renderer), fallbackRenderer}) {
		if source, ok := surface.Find[*renderer.Source](catalog, pluginapi.SurfaceRenderer, name); ok {
			sources = append(sources, source)
		} else if loaded && name != fallbackRenderer {
			a.warnOnce("renderer "+name, fmt.Errorf("%s is drawn by the renderer %q, which no running plugin provides", who.Name, name))
		}
	}
	if len(sources) > 0 || loaded {
		a.stage.Cast(who.ForRenderer(), who.Files, sources...)
	}
}
