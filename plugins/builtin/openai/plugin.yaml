api_version: 1
id: openai
name: OpenAI-compatible servers
version: 1.0.0
description: Talks to any model server that speaks Chat Completions, such as OpenAI, Ollama or llama.cpp.
entry: openai:Init
concurrent: true
permissions: [provider]
