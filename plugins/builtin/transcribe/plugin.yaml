api_version: 1
id: transcribe
name: Transcription
version: 1.0.0
entry: transcribe:Init
permissions: []
