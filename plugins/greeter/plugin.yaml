api_version: 1
id: greeter
name: Greeter
version: 1.0.0
description: The smallest useful plugin, with a tool, a prompt patch and a context provider.
entry: greeter:Init
permissions: [tool, prompt_patch, context_provider]
