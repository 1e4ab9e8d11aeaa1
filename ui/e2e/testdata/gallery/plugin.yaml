api_version: 1
id: gallery
name: A gallery
description: Has every element of a view, and writes all that happens to it to a file.
entry: gallery:Init
permissions: [tools_tab, settings_panel, chat_ui, command, renderer]
config:
  - {key: minutes, type: int, label: Minutes, default: 25, min: 1, max: 90, hint: From 1 to 90.}
  - {key: token, type: secret, label: Token}
