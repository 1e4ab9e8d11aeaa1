package surface

import (
	"fmt"
	"strings"

	api "tomo/pluginapi"
)

// Standard returns the agent kernel's sixteen surfaces.
func Standard() Registry {
	return Registry{[]Spec{
		{Name: api.SurfaceTool, Plane: Identity, Scope: PerAgent, Channel: api.SurfaceTool, Key: toolKey,
			Validator: Admitting(admitTool), Grants: "give the model tools"},
		{Name: api.SurfaceAgent, Plane: Identity, Scope: PerAgent, Channel: api.SurfaceAgent, Key: byName("agent"),
			Validator: Admitting(admitAgent), Data: agentData(), Grants: "add agents"},
		{Name: api.SurfaceContentKind, Plane: Identity, Scope: PerAgent, Channel: api.SurfaceContentKind, Key: byName("content kind"),
			Validator: Admitting(admitContentKind), Data: contentKindData(), Grants: "keep text in the model's view"},
		{Name: api.SurfacePromptFragment, Plane: Identity, Scope: PerAgent, Channel: api.SurfacePromptFragment, Key: byName("prompt fragment"),
			Validator: Admitting(admitPromptFragment), Data: fragmentData(), Grants: "add to the model's instructions"},
		{Name: api.SurfacePolicy, Plane: Identity, Scope: PerAgent, Channel: api.SurfacePolicy, Key: policyKey,
			Validator: Admitting(admitPolicy), Grants: "decide each step of a reply"},
		{Name: api.SurfaceControlTool, Plane: Identity, Scope: PerAgent, Channel: api.SurfaceControlTool, Key: toolKey, Ordered: true,
			Validator: Admitting(admitControlTool), Grants: "let the model ask you questions and delegate"},

		{Name: api.SurfaceGuard, Plane: Wiring, Scope: PerProcess, Ordered: true, Protective: true,
			Validator: Admitting(admitGuard), Grants: "see and stop what any agent does"},
		{Name: api.SurfaceObserver, Plane: Wiring, Scope: PerProcess,
			Validator: Admitting(admitObserver), Grants: "see all that any agent does"},
		{Name: api.SurfaceProvider, Plane: Wiring, Scope: PerHost, Key: byAnyCase("provider"),
			Validator: Admitting(admitProvider), Grants: "connect to a model, with your key if you choose it"},
		{Name: api.SurfaceReminderProvider, Plane: Wiring, Scope: PerAgent, Key: byName("reminder provider"),
			Validator: Admitting(admitReminderProvider), Grants: "add lasting notes to your messages"},
		{Name: api.SurfaceReminder, Plane: Wiring, Scope: PerAgent, Key: byName("reminder"), Ordered: true,
			Validator: Admitting(admitReminder), Data: reminderData(), Grants: "remind the model of things"},
		{Name: api.SurfaceToolResultTransform, Plane: Wiring, Scope: PerAgent, Key: byName("transform"), Ordered: true, Protective: true,
			Validator: Admitting(admitTransform), Grants: "read and rewrite what tools return"},
		{Name: api.SurfaceSessionPack, Plane: Wiring, Scope: PerAgent, Key: byName("session pack"), Ordered: true,
			Validator: Admitting(admitSessionPack), Grants: "give the model tools and text that it finds as it runs"},

		{Name: api.SurfaceMCPServer, Plane: Host, Scope: PerHost, Key: byName("MCP server"),
			Validator: Admitting(admitMCPServer), Data: serverData(), Grants: "start programs and reach the network, as MCP servers"},
		{Name: api.SurfaceSkills, Plane: Host, Scope: PerHost,
			Validator: Admitting(admitSkills), Data: skillsData(), Grants: "add skills"},
		{Name: api.SurfaceSandboxProvider, Plane: Host, Scope: PerHost, Key: byName("sandbox"),
			Validator: Admitting(admitSandbox), Grants: "run the model's commands, if you choose it"},
	}}
}

// Companion returns the surfaces that the app adds to the standard ones, given the
// names of its own commands.
func Companion(commands []string) []Spec {
	panel, hook := Admitting(admitPanel), Admitting(admitHook)
	return []Spec{
		{Name: api.SurfacePromptPatch, Plane: Identity, Scope: PerAgent, Channel: api.SurfacePromptFragment,
			Validator: Admitting(admitPromptPatch), Grants: "add to the model's instructions"},
		{Name: api.SurfaceContextProvider, Plane: Wiring, Scope: PerAgent, Ordered: true,
			Validator: Admitting(admitContextProvider), Grants: "add notes to each message"},
		{Name: api.SurfaceRenderer, Plane: Host, Scope: PerHost, Key: byAnyCase("renderer"),
			Validator: Admitting(admitRenderer), Grants: "draw a character"},
		{Name: api.SurfaceVoice, Plane: Host, Scope: PerHost, Key: byName("voice"),
			Validator: Admitting(admitVoice), Grants: "turn replies into speech"},
		{Name: api.SurfaceRecognizer, Plane: Host, Scope: PerHost, Key: byName("recognizer"),
			Validator: Admitting(admitRecognizer), Grants: "hear what you dictate, if you choose it"},
		{Name: api.SurfaceCommand, Plane: Host, Scope: PerHost, Key: func(name string) string { return "the command /" + name },
			Validator: Admitting(commandAdmitter(commands)), Grants: "add slash commands"},
		{Name: api.SurfaceToolsTab, Plane: Host, Scope: PerHost, Ordered: true, Validator: panel, Grants: "add a tab to the Tools page"},
		{Name: api.SurfaceSettingsPanel, Plane: Host, Scope: PerHost, Ordered: true, Validator: panel, Grants: "add a settings panel"},
		{Name: api.SurfaceModelPanel, Plane: Host, Scope: PerHost, Ordered: true, Validator: panel, Grants: "add to the Model page"},
		{Name: api.SurfaceChatUI, Plane: Host, Scope: PerHost, Ordered: true, Validator: panel, Grants: "add to the input bar"},
		{Name: api.SurfaceEventApp, Plane: Host, Scope: PerHost, Validator: hook, Grants: "act when Tomo starts"},
		{Name: api.SurfaceEventMessage, Plane: Host, Scope: PerHost, Validator: hook, Grants: "act on each message"},
		{Name: api.SurfaceEventTTS, Plane: Host, Scope: PerHost, Validator: hook, Grants: "act when speech starts and ends"},
		{Name: api.SurfaceEventCharacter, Plane: Host, Scope: PerHost, Validator: hook, Grants: "act when a character is loaded"},
	}
}

// serviceGrants says what the permission of each gated service allows.
func serviceGrants() map[string]string {
	return map[string]string{
		api.PermissionModel:       "use your model, at your expense",
		api.PermissionModelChoose: "change which model server gets your conversation",
		api.PermissionHistory:     "read past conversations",
		api.PermissionAgentRun:    "set agents to work, at your expense",
		api.PermissionToolCall:    "call tools, as the model can",
		api.PermissionExec:        "run programs",
		api.PermissionScreen:      "look at your screen, which the character shows a sign for",
	}
}

// IsService reports whether a permission is that of a gated service.
func IsService(permission string) bool { return serviceGrants()[permission] != "" }

func byName(kind string) func(string) string {
	return func(name string) string { return fmt.Sprintf("%s %q", kind, name) }
}

func byAnyCase(kind string) func(string) string {
	return func(name string) string { return byName(kind)(strings.ToLower(name)) }
}
