api_version: 1
id: "PLUGIN_ID"
version: 0.1.0
description: Greets people by name.
entry: PACKAGE:Init
permissions: [tool, command]
