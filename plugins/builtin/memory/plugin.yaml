api_version: 1
id: memory
name: Memory
version: 1.0.0
description: Lets each character remember facts about you, in Markdown that you can read and edit.
entry: memory:Init
concurrent: true
permissions: [tool, content_kind, reminder_provider, agent, command, settings_panel, model, history, agent.run]
config:
  - key: curate
    type: bool
    label: Tidy up daily
    hint: While you are away, the model reads what has been said since the last time, and updates the memory.
    default: true
