api_version: 1
id: mood
name: Mood
version: 1.0.0
description: Gives each character a mood that shifts with the talk and fades with time.
entry: mood:Init
permissions: [prompt_patch, context_provider, event.message, settings_panel, command]
