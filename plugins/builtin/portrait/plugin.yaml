api_version: 1
id: portrait
name: Portrait
version: 1.0.0
description: Shows a character as one picture for each expression.
entry: portrait:Init
permissions: [renderer]
