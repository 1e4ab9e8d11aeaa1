api_version: 1
id: almanac
name: Almanac
version: 1.0.0
description: Keeps sightings of birds, by way of most of the plugin API.
entry: almanac:Init
priority: 120
requires_tomo: ">=0.1"
permissions: [tool, prompt_patch, prompt_fragment, context_provider, command, tools_tab, settings_panel,
  chat_ui, event.app, event.message, event.character, agent, content_kind, control_tool, guard, observer,
  reminder, reminder_provider, tool_result_transform, session_pack, mcp_server, skills, provider, voice,
  recognizer, renderer, model, history, agent.run, tool.call]
config:
  - {key: place, label: Place, default: the marsh}
  - {key: goal, type: int, default: 10, min: 1, max: 100}
  - {key: units, type: select, options: [metric, imperial]}
  - {key: quiet, type: bool}
  - {key: token, type: secret}
contributions:
  - {surface: prompt_fragment, name: almanac-style, text: Name each bird in full.}
  - {surface: tool, name: season, ref: "almanac:Season"}
  - {surface: skills, path: skills}
