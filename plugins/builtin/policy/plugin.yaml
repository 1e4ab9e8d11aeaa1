api_version: 1
id: policy
name: Default policy
version: 1.0.0
description: Asks the model, runs the tools that it calls, and asks again until it answers.
entry: policy:Init
required: true
concurrent: true
priority: 200
permissions: [policy]
