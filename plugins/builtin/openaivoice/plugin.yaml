api_version: 1
id: openaivoice
name: OpenAI-compatible voice
version: 1.0.0
description: Speaks replies through OpenAI's speech service, or any server that works like it.
entry: openaivoice:Init
concurrent: true
permissions: [voice]
config:
  - key: address
    label: Server address
    default: https://api.openai.com/v1
    hint: It is sent every sentence that is spoken.
  - key: key
    type: secret
    label: API key
    hint: Sent only to the address above. Enter it again if you change that.
  - key: model
    label: Model
    default: gpt-4o-mini-tts
  - key: voice
    label: Speaker
    default: coral
    hint: One of the server's own, such as alloy, coral, nova or sage.
  - key: instructions
    label: Manner
    hint: How to sound, in words, for the models that take them.
