api_version: 1
id: layered
name: Layered
version: 1.0.0
entry: layered:Init
permissions: []
