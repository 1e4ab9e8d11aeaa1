api_version: 1
id: sovits
name: GPT-SoVITS
version: 1.0.0
description: Speaks in a character's own voice, imitated from its recordings by a GPT-SoVITS server.
entry: sovits:Init
concurrent: true
permissions: [voice]
config:
  - key: address
    label: Server address
    default: http://127.0.0.1:9880
    hint: Start it with api_v2.py. It must be able to read the character's folder.
