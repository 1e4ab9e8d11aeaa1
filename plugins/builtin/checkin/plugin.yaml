api_version: 1
id: checkin
name: Check-ins
version: 1.0.0
description: Lets the character greet you, and speak up after a long silence. Each is off until you choose it.
entry: checkin:Init
permissions: [settings_panel, model]
config:
  - key: greet_start
    type: bool
    label: Greet me when Tomo starts
  - key: greet_return
    type: bool
    label: Greet me when I come back
  - key: away_minutes
    type: int
    label: Time away (minutes)
    default: 30
    min: 5
    max: 1440
  - key: check_in
    type: bool
    label: Check in after a long silence
  - key: silence_minutes
    type: int
    label: Silence (minutes)
    default: 60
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
    default: 6
    min: 1
    max: 200
