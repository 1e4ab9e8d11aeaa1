api_version: 1
id: quickreplies
name: Quick replies
version: 1.0.0
description: Buttons in the input bar for the things that you often say.
entry: quickreplies:Init
permissions: [chat_ui, settings_panel]
