api_version: 1
id: local
name: A model with no account
version: 1.0.0
description: Finds Ollama, llama.cpp or LM Studio on this computer, or downloads a small model and runs it here.
entry: local:Init
concurrent: true
backup: false # models can be downloaded again
permissions: [provider, command, model_panel, model.choose]
config:
  - key: ports
    label: Ports to look at
    hint: On 127.0.0.1, and only when you ask. These are Ollama's, llama.cpp's and LM Studio's.
    default: 11434, 8080, 1234
  - key: model_url
    label: Model to download
    hint: The address of a GGUF file on Hugging Face, or on a mirror of it.
    default: https://huggingface.co/Qwen/Qwen3-4B-GGUF/resolve/main/Qwen3-4B-Q4_K_M.gguf
  - key: releases_url
    label: llama.cpp's releases
    hint: Their address in GitHub's API. Tomo runs the program that it gets there.
    default: https://api.github.com/repos/ggml-org/llama.cpp/releases
  - key: context
    type: int
    label: Context, in tokens
    hint: More holds a longer conversation, and takes more memory.
    default: 16384
    min: 4096
    max: 1048576
  - key: reasoning
    type: bool
    label: Let the model think first
    hint: Its answers are better, and on most computers far slower.
