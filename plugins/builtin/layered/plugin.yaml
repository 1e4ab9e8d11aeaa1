api_version: 1
id: layered
name: Layered
version: 1.0.0
description: Brings a character to life from separate pictures of its parts.
entry: layered:Init
permissions: [renderer]
