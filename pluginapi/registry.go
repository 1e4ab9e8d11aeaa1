package pluginapi

// A Surface is a place where plugins extend Tomo. Contributing to one needs the
// permission of the same name.
type Surface string

// The surfaces that have a method on [Registry].
const (
	SurfaceTool                Surface = "tool"
	SurfaceAgent               Surface = "agent"
	SurfaceContentKind         Surface = "content_kind"
	SurfacePromptFragment      Surface = "prompt_fragment"
	SurfaceControlTool         Surface = "control_tool"
	SurfaceGuard               Surface = "guard"
	SurfaceObserver            Surface = "observer"
	SurfaceReminderProvider    Surface = "reminder_provider"
	SurfaceReminder            Surface = "reminder"
	SurfaceToolResultTransform Surface = "tool_result_transform"
	SurfaceSessionPack         Surface = "session_pack"
	SurfaceMCPServer           Surface = "mcp_server"
	SurfaceSkills              Surface = "skills"
	SurfaceSandboxProvider     Surface = "sandbox_provider"
	SurfacePromptPatch         Surface = "prompt_patch"
	SurfaceContextProvider     Surface = "context_provider"
	SurfaceProvider            Surface = "provider"
	SurfacePolicy              Surface = "policy"
	SurfaceRenderer            Surface = "renderer"
	SurfaceVoice               Surface = "voice"
	SurfaceRecognizer          Surface = "recognizer"
	SurfaceCommand             Surface = "command"
	SurfaceToolsTab            Surface = "tools_tab"
	SurfaceSettingsPanel       Surface = "settings_panel"
	SurfaceModelPanel          Surface = "model_panel"
	SurfaceChatUI              Surface = "chat_ui"
	SurfaceEventApp            Surface = "event.app"
	SurfaceEventMessage        Surface = "event.message"
	SurfaceEventTTS            Surface = "event.tts"
	SurfaceEventCharacter      Surface = "event.character"
)

// A Registry collects a plugin's contributions while Init runs. Its methods
// return nothing: a bad contribution fails the plugin when Init returns, with
// an error that says why.
type Registry struct {
	add func(Surface, any)
}

// NewRegistry returns a Registry that hands each contribution to add. It is for
// hosts and tests; a plugin is given its Registry.
func NewRegistry(add func(surface Surface, value any)) *Registry {
	return &Registry{add: add}
}

// Add contributes to a surface that the host has defined. The standard surfaces
// each have a method of their own.
func (r *Registry) Add(surface Surface, value any) { r.add(surface, value) }

// Tool adds a function that the model can call.
func (r *Registry) Tool(t Tool) { r.add(SurfaceTool, t) }

// Agent adds an agent that the user can pick and others can delegate to.
func (r *Registry) Agent(a Agent) { r.add(SurfaceAgent, a) }

// ContentKind adds a resident.
func (r *Registry) ContentKind(k ContentKind) { r.add(SurfaceContentKind, k) }

// PromptFragment adds fixed text to the system prompt.
func (r *Registry) PromptFragment(f PromptFragment) { r.add(SurfacePromptFragment, f) }

// ControlTool adds a tool with which the model steers its task.
func (r *Registry) ControlTool(t ControlTool) { r.add(SurfaceControlTool, t) }

// Guard adds a check on what every agent does.
func (r *Registry) Guard(g Guard) { r.add(SurfaceGuard, g) }

// Observer adds a listener to every task's log.
func (r *Registry) Observer(o Observer) { r.add(SurfaceObserver, o) }

// ReminderProvider adds text to each message as it arrives.
func (r *Registry) ReminderProvider(p ReminderProvider) { r.add(SurfaceReminderProvider, p) }

// Reminder adds a note at the end of each request.
func (r *Registry) Reminder(m Reminder) { r.add(SurfaceReminder, m) }

// ToolResultTransform adds a step that rewrites tools' results.
func (r *Registry) ToolResultTransform(t ToolResultTransform) { r.add(SurfaceToolResultTransform, t) }

// SessionPack adds tools and residents that are found before each turn.
func (r *Registry) SessionPack(p SessionPack) { r.add(SurfaceSessionPack, p) }

// MCPServer adds a server of tools.
func (r *Registry) MCPServer(s MCPServer) { r.add(SurfaceMCPServer, s) }

// Skills adds a folder of skills.
func (r *Registry) Skills(s Skills) { r.add(SurfaceSkills, s) }

// SandboxProvider adds a place to run programs.
func (r *Registry) SandboxProvider(p SandboxProvider) { r.add(SurfaceSandboxProvider, p) }

// PromptPatch adds fixed text to two places in the system prompt.
func (r *Registry) PromptPatch(p PromptPatch) { r.add(SurfacePromptPatch, p) }

// ContextProvider adds text that is built afresh for each request.
func (r *Registry) ContextProvider(p ContextProvider) { r.add(SurfaceContextProvider, p) }

// Provider adds a way to reach a language model.
func (r *Registry) Provider(p Provider) { r.add(SurfaceProvider, p) }

// Policy replaces the rule that decides each step of a turn.
func (r *Registry) Policy(p Policy) { r.add(SurfacePolicy, p) }

// Renderer adds a way to draw a character.
func (r *Registry) Renderer(d Renderer) { r.add(SurfaceRenderer, d) }

// Voice adds a way to turn text into speech.
func (r *Registry) Voice(v Voice) { r.add(SurfaceVoice, v) }

// Recognizer adds a way to turn the user's speech into text.
func (r *Registry) Recognizer(g Recognizer) { r.add(SurfaceRecognizer, g) }

// Command adds a slash command.
func (r *Registry) Command(c Command) { r.add(SurfaceCommand, c) }

// ToolsTab adds a tab to the Tools page of the settings.
func (r *Registry) ToolsTab(p Panel) { r.add(SurfaceToolsTab, p) }

// SettingsPanel adds a panel to the plugin's own entry on the Plugins page.
func (r *Registry) SettingsPanel(p Panel) { r.add(SurfaceSettingsPanel, p) }

// ModelPanel adds a panel to the Model page of the settings, which is the first-run form.
func (r *Registry) ModelPanel(p Panel) { r.add(SurfaceModelPanel, p) }

// ChatWidget adds a small view to the input bar. It needs the permission chat_ui.
func (r *Registry) ChatWidget(p Panel) { r.add(SurfaceChatUI, p) }

// Hook has handle called at a moment that needs a permission.
func (r *Registry) Hook(hook Hook, handle func(Event)) {
	r.add(hook.Surface(), HookHandler{hook, handle})
}
