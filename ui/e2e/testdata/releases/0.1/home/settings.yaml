character: wren
model:
  provider: openai
  base_url: http://127.0.0.1:42793
  name: scripted
  patience: 120
  window: 128000
profiles:
  home:
    provider: openai
    base_url: http://127.0.0.1:42793
    name: scripted
    patience: 120
    window: 128000
agent: main
approval: accept-edits
sandbox: local
user_name: Ana
appearance:
  language: system
  theme: system
  character_colors: true
  scale: 1
  window: system
  on_top: true
  reduced_motion: false
  bubble_seconds: 30
voice:
  enabled: false
  name: system
  volume: 60
  speed: 1
listening:
  recognizer: ""
  pause: 1.5
  longest: 60
idle_after: 300
plugins:
  /tmp/tomo-first/almanac:
    protects: true
  example:pomodoro:
    enabled: true
    settled: true
