api_version: 1
id: screen
name: Screen
version: 1.0.0
entry: screen:Init
permissions: []
