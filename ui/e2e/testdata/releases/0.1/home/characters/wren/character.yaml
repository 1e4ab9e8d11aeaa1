name: Wren
persona: '{{char}} watches birds with {{user}}.'
greeting: Shh, {{user}}. Listen.
lorebooks:
  - card.json
renderer: portrait
width: 190
height: 190
portraits:
  angry: stand-in/angry.png
  happy: stand-in/happy.png
  neutral: stand-in/neutral.png
  sad: stand-in/sad.png
  surprised: stand-in/surprised.png
colors:
  accent: '#887d00'
