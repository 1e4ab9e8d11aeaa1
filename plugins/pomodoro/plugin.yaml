api_version: 1
id: pomodoro
name: Pomodoro
version: 1.0.0
description: A focus timer that you or the character can start, with a break after each round.
entry: pomodoro:Init
permissions: [command, tool, chat_ui]
config:
  - key: work_minutes
    type: int
    label: Minutes of focus
    default: 25
    min: 1
    max: 180
  - key: break_minutes
    type: int
    label: Minutes of break
    hint: With 0 there is no break.
    default: 5
    min: 0
    max: 60
  - key: speak_up
    type: bool
    label: Speak up
    hint: After a round the character says something of its own, which takes a request to the model.
    default: false
