api_version: 1
id: mcp
name: MCP servers
version: 1.0.0
description: Offers the tools of Model Context Protocol servers, both yours and those that plugins bring.
entry: mcp:Init
concurrent: true
backup: false # servers' settings hold keys
permissions: [session_pack, command, settings_panel]
config:
  - key: timeout
    type: int
    label: Seconds for a call
    hint: A server's own "timeout" takes the place of this.
    default: 60
    min: 1
    max: 3600
