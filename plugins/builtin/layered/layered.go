// Package layered draws a character from pictures of its parts, which it moves as the
// character's renderer_options describe. It imports nothing of Tomo's but pluginapi and
// motion.
package layered

import "tomo/pluginapi"

// Init registers the renderer named "layered".
func Init(reg *pluginapi.Registry, _ pluginapi.PluginContext) error {
	// These need no lock, because the host makes one call at a time to a plugin.
	var onStage *puppet
	var entrance int
	reg.Renderer(pluginapi.Renderer{Name: "layered", Title: "Layered", Draw: func(scene pluginapi.Scene) (pluginapi.Frame, error) {
		if onStage == nil || entrance != scene.Entrance {
			r, err := readRig(scene.Character)
			if err != nil {
				return pluginapi.Frame{}, err
			}
			onStage, entrance = newPuppet(r, scene), scene.Entrance
		}
		return onStage.draw(scene), nil
	}})
	return nil
}
