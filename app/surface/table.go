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

// Companion returns the surfaces that the app adds to the standard ones, given the
// names of its own commands.
func Companion(commands []string) []Spec {
	return []Spec{
		{pluginapi.SurfaceContextProvider, Wiring, PerAgent, "add notes to each message", Admitting(admitContextProvider)},
		{pluginapi.SurfaceRenderer, Host, PerHost, "draw a character", Admitting(admitRenderer)},
		{pluginapi.SurfaceVoice, Host, PerHost, "turn replies into speech", Admitting(admitVoice)},
		{pluginapi.SurfaceCommand, Host, PerHost, "add slash commands", Admitting(commandAdmitter(commands))},
		{pluginapi.SurfaceToolsTab, Host, PerHost, "add a tab to the Tools page", Admitting(admitPanel)},
		{pluginapi.SurfaceSettingsPanel, Host, PerHost, "add a settings panel", Admitting(admitPanel)},
		{pluginapi.SurfaceChatUI, Host, PerHost, "add to the input bar", Admitting(admitPanel)},
		{pluginapi.SurfaceEventApp, Host, PerHost, "act when Tomo starts", Admitting(admitHook)},
		{pluginapi.SurfaceEventMessage, Host, PerHost, "act on each message", Admitting(admitHook)},
		{pluginapi.SurfaceEventTTS, Host, PerHost, "act when speech starts and ends", Admitting(admitHook)},
		{pluginapi.SurfaceEventCharacter, Host, PerHost, "act when a character is loaded", Admitting(admitHook)},
	}
}
