api_version: 1
id: transcribe
name: Transcription
version: 1.0.0
description: Turns your speech into text, through OpenAI, a server that works like it, or whisper.cpp.
entry: transcribe:Init
concurrent: true
permissions: [recognizer]
config:
  - key: whisper_address
    label: whisper.cpp address
    default: http://127.0.0.1:8080
    hint: Where its whisper-server listens. It needs none of the settings below.
  - key: address
    label: OpenAI-compatible address
    default: https://api.openai.com/v1
    hint: Your recordings go there only if you choose to transcribe with it.
  - key: key
    type: secret
    label: API key
    hint: Sent only to the address above. Enter it again if you change that.
  - key: model
    label: Model
    default: gpt-4o-mini-transcribe
