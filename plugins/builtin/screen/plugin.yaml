api_version: 1
id: screen
name: Screen
version: 1.0.0
description: Lets the character look at your screen, when you ask or now and then. Each is off until you choose it.
entry: screen:Init
permissions: [session_pack, settings_panel, model, screen]
config:
  - key: on_request
    type: bool
    label: Let the character ask to look at my screen
  - key: scheduled
    type: bool
    label: Let the character look now and then, without asking
  - key: every_minutes
    type: int
    label: Time between looks (minutes)
    default: 15
    min: 1
    max: 1440
  - key: quiet_from
    type: int
    label: Quiet from (hour)
    default: 22
    min: 0
    max: 23
  - key: quiet_until
    type: int
    label: Quiet until (hour)
    default: 8
    min: 0
    max: 23
  - key: daily_cap
    type: int
    label: Most times a day
    default: 24
    min: 1
    max: 200
