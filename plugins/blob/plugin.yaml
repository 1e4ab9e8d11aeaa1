api_version: 1
id: blob
name: Blob
version: 1.0.0
description: Draws a character as a small jelly that watches the pointer.
entry: blob:Init
permissions: [renderer]
