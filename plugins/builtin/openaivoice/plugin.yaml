api_version: 1
id: openaivoice
name: OpenAI-compatible voice
version: 1.0.0
entry: openaivoice:Init
permissions: []
