api_version: 1
id: sovits
name: GPT-SoVITS
version: 1.0.0
entry: sovits:Init
permissions: []
