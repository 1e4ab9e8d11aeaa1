api_version: 1
id: system_voice
name: System voice
version: 1.0.0
description: Speaks replies with this computer's own speech engine, offline.
entry: systemvoice:Init
concurrent: true
permissions: [voice]
config:
  - key: voice
    label: Speaker
    hint: Leave it empty, or name one, such as m3 on Linux, Samantha on macOS or Zira on Windows.
