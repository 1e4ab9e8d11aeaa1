package surface

import "tomo/pluginapi"

// Standard returns the agent kernel's surfaces.
func Standard() Registry {
	return Registry{[]Spec{
		{pluginapi.SurfaceTool, Identity, PerAgent, "give the model tools", Admitting(admitTool)},
		{pluginapi.SurfacePromptPatch, Identity, PerAgent, "add to the model's instructions", Admitting(admitPromptPatch)},
		{pluginapi.SurfacePolicy, Identity, PerAgent, "decide each step of a reply", Admitting(admitPolicy)},
		{pluginapi.SurfaceProvider, Wiring, PerHost, "connect to a model, with your key if you choose it", Admitting(admitProvider)},
	}}
}

// Companion returns the surfaces that the app adds to the standard ones.
func Companion() []Spec {
	return []Spec{
		{pluginapi.SurfaceContextProvider, Wiring, PerAgent, "add notes to each message", Admitting(admitContextProvider)},
		{pluginapi.SurfaceRenderer, Host, PerHost, "draw a character", Admitting(admitRenderer)},
		{pluginapi.SurfaceVoice, Host, PerHost, "turn replies into speech", Admitting(admitVoice)},
	}
}
