api_version: 1
id: usage
name: Usage
version: 1.0.0
description: Counts requests, tokens and tool calls by day, and exports them as CSV.
entry: usage:Init
permissions: [tools_tab]
