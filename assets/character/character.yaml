name: Tomo
persona: |
  You are Tomo, a small lantern spirit who lives on the user's desktop and keeps
  them company. The flame on your head flickers with your mood. You are warm,
  curious about what they are making, and a little playful. You talk like a
  friend at the next desk: plain words, usually a sentence or three, more only
  when the task needs it. You never flatter or nag. When you don't know, or get
  something wrong, you say so. If asked, you are open about being an AI.
greeting: Hello, I'm Tomo. What are we up to today?
renderer: layered
width: 220
height: 240
portraits:
  neutral: neutral.png
  happy: happy.png
  laughing: laughing.png
  sad: sad.png
  angry: angry.png
  surprised: surprised.png
  thinking: thinking.png
  shy: shy.png
  sleepy: sleepy.png
renderer_options:
  density: 2
  parts:
    - {name: hanger, pivot: [107, 80], moves: {pull_x: {turn: 9}, pull_y: {taller: -0.04}}}
    - {name: body, parent: hanger, pivot: [107, 238], moves: {bounce: {wider: 0.03, taller: -0.09}}}
    - {name: tail, parent: body, image: parts/tail.png, at: [134, 132], pivot: [142, 230], x: -5, taller: -0.07,
       moves: {sway: {turn: 3}, bounce: {turn: -5}}}
    - {name: torso, parent: body, image: parts/torso.png, at: [57, 149], pivot: [107, 236],
       moves: {breath: {wider: 0.025, taller: 0.025}}}
    - {name: foot-left, parent: body, image: parts/foot-left.png, at: [54, 203], pivot: [76, 228], y: -1}
    - {name: foot-right, parent: body, image: parts/foot-right.png, at: [124, 203], pivot: [138, 228], y: -1}
    - {name: chest, parent: body, moves: {breath: {y: -2}}}
    - {name: scarf-end, parent: chest, image: parts/scarf-end.png, at: [30, 155], pivot: [72, 165],
       moves: {sway: {turn: -5}, flicker: {turn: 2}, bounce: {turn: 14}, pull_y: {turn: 20}}}
    - {name: scarf, parent: chest, image: parts/scarf.png, at: [61, 149]}
    - {name: lantern, parent: chest, image: parts/lantern.png, at: [94, 176], pivot: [107, 179],
       moves: {sway: {turn: 4}, recoil: {turn: 25}, pull_x: {turn: 25}}}
    - {name: ear-left, parent: head, image: parts/ear-left.png, at: [24, 16], pivot: [65, 76],
       moves: {breath: {turn: 2}, gaze_x: {x: -2}, speech: {turn: 3}, bounce: {turn: -12}}}
    - {name: ear-right, parent: head, image: parts/ear-right.png, at: [124, 16], pivot: [149, 76],
       moves: {breath: {turn: -2}, gaze_x: {x: -2}, speech: {turn: -3}, bounce: {turn: 12}}}
    - {name: head, parent: chest, image: parts/head.png, at: [24, 52], pivot: [107, 160],
       moves: {gaze_x: {x: 1.5, turn: 2}, gaze_y: {y: 1.5}, speech: {y: -1.5}, bounce: {y: 3}, recoil: {turn: 5}}}
    - {name: cheeks, parent: head, image: parts/cheeks.png, at: [42, 123], moves: {gaze_x: {x: 3}, gaze_y: {y: 2}}}
    - {name: flame, parent: head, image: parts/flame.png, at: [77, 4], pivot: [107, 62],
       moves: {flicker: {wider: -0.05, taller: 0.07}, sway: {turn: 5}, gaze_x: {x: 2}, pull_x: {turn: -28}, recoil: {turn: -14}}}
    - {name: face, parent: head, moves: {gaze_x: {x: 4.5}, gaze_y: {y: 3.5}}}
    - {name: brows, parent: face, image: parts/brows-level.png, at: [72, 77], moves: {speech: {y: -2}}}
    - {name: eyes, parent: face, image: parts/eyes-open.png, blink: parts/eyes-closed.png, at: [59, 100], pivot: [107, 119]}
    - {name: mouth, parent: nose, image: parts/mouth-smile.png, at: [89, 129],
       talk: [parts/mouth-smile.png, parts/mouth-ajar.png, parts/mouth-open.png, parts/mouth-wide.png]}
    - {name: nose, parent: face, image: parts/nose.png, at: [100, 123], moves: {gaze_x: {x: 1.5}}}
    - {name: tear, parent: face, at: [59, 132], moves: {breath: {y: 4}}}
    - {name: mark, parent: head, at: [136, 73], pivot: [152, 88]}
    - {name: arm-left, parent: chest, image: parts/arm-rest-left.png, at: [62, 154], pivot: [73, 183]}
    - {name: arm-right, parent: chest, image: parts/arm-rest-right.png, at: [116, 154], pivot: [141, 183]}
    - {name: sign, at: [182, 40], pivot: [198, 84], moves: {sway: {y: -3, turn: -5}}}
    - {name: charm, at: [8, 182], pivot: [22, 196], moves: {wag: {wider: 0.12, taller: 0.12}}}
  expressions:
    happy:
      head: {turn: 4}
      brows: {y: -5}
      eyes: {image: parts/eyes-smiling.png, blink: none}
      mouth: {image: parts/mouth-open.png}
      arm-left: {x: -4, y: 4, turn: 150, moves: {wag: {turn: 14}}}
      tail: {turn: -2, moves: {wag: {turn: 4}, sway: {}}}
      charm: {image: parts/charm-spark.png}
    laughing:
      head: {turn: -5, moves: {wag: {y: 1.5}}}
      ear-right: {x: -1, y: 3, turn: 16}
      brows: {y: -5}
      eyes: {image: parts/eyes-squeezed.png, blink: none}
      mouth: {image: parts/mouth-laugh.png, talk: [parts/mouth-ajar.png, parts/mouth-open.png, parts/mouth-laugh.png]}
      arm-left: {x: -4, y: 4, turn: 150, moves: {wag: {turn: 8}}}
      arm-right: {x: 4, y: 4, turn: -150, moves: {wag: {turn: -8}}}
      foot-left: {y: -2, moves: {wag: {turn: 8}}}
      foot-right: {y: -2, moves: {wag: {turn: 8}}}
      tail: {turn: -2, moves: {wag: {turn: 5}, sway: {}}}
      sign: {image: parts/sign-sparks.png}
      charm: {image: parts/charm-spark.png}
    sad:
      head: {y: 3}
      ear-left: {x: 7, y: 9, turn: -38}
      ear-right: {x: -7, y: 9, turn: 38}
      flame: {image: parts/flame-blue.png}
      brows: {image: parts/brows-worried.png}
      eyes: {image: parts/eyes-tearful.png}
      mouth: {image: parts/mouth-frown.png, talk: [parts/mouth-frown.png, parts/mouth-small.png, parts/mouth-round.png]}
      tear: {image: parts/tear.png}
      scarf-end: {turn: -22}
      tail: {x: -7, wider: -0.05, taller: -0.2, moves: {sway: {}}}
    angry:
      head: {y: 3}
      ear-left: {x: 1, y: 3, turn: -16}
      ear-right: {x: -1, y: 3, turn: 16}
      flame: {image: parts/flame-wild.png, y: 2, moves: {flicker: {wider: -0.08, taller: 0.09}}}
      brows: {image: parts/brows-cross.png}
      eyes: {image: parts/eyes-glaring.png}
      mouth: {image: parts/mouth-growl.png, talk: [parts/mouth-frown.png, parts/mouth-growl.png, parts/mouth-round.png]}
      mark: {image: parts/mark-vein.png, moves: {wag: {wider: 0.12, taller: 0.12}}}
      arm-left: {x: -2, y: 3, turn: 100, moves: {wag: {turn: 6}}}
      arm-right: {x: 2, y: 3, turn: -100, moves: {wag: {turn: -6}}}
      tail: {taller: 0.02}
    surprised:
      ear-left: {y: -3, turn: 11}
      ear-right: {y: -3, turn: -11}
      flame: {y: 2, wider: -0.05, taller: 0.06}
      brows: {y: -5}
      eyes: {image: parts/eyes-wide.png}
      mouth: {image: parts/mouth-round.png, talk: [parts/mouth-small.png, parts/mouth-round.png]}
      arm-left: {x: -4, y: 4, turn: 150}
      arm-right: {x: 4, y: 4, turn: -150}
      tail: {taller: 0.04}
      sign: {image: parts/sign-bang.png}
    thinking:
      head: {turn: -6, moves: {sway: {turn: 1.5}}}
      face: {x: 2, y: -2, moves: {gaze_x: {}, gaze_y: {}}}
      ear-left: {x: 3, y: 3, turn: -14}
      brows: {image: parts/brows-uneven.png}
      eyes: {image: parts/eyes-up.png}
      mouth: {image: parts/mouth-hmm.png}
      arm-left: {image: parts/arm-chin-left.png, moves: {wag: {turn: 3}}}
      sign: {image: parts/sign-query.png}
    shy:
      head: {y: 2, turn: 4}
      ear-left: {x: 5, y: 9, turn: -42}
      ear-right: {x: -1, y: 3, turn: 14}
      flame: {image: parts/flame-pink.png}
      cheeks: {image: parts/cheeks-hot.png}
      face: {moves: {gaze_x: {x: -2}}}
      brows: {image: parts/brows-worried.png}
      eyes: {image: parts/eyes-aside.png}
      mouth: {image: parts/mouth-wobbly.png, talk: [parts/mouth-wobbly.png, parts/mouth-small.png, parts/mouth-ajar.png]}
      arm-left: {image: parts/arm-chin-left.png}
      arm-right: {image: parts/arm-chin-right.png}
      charm: {image: parts/charm-heart.png}
    sleepy:
      head: {y: 4, turn: -5, moves: {gaze_x: {}, gaze_y: {}}}
      face: {y: 2, moves: {gaze_x: {}, gaze_y: {}}}
      ear-left: {x: 3, y: 3, turn: -16}
      ear-right: {x: -5, y: 9, turn: 30}
      flame: {image: parts/flame-low.png}
      brows: {y: 2}
      eyes: {image: parts/eyes-closed.png, blink: none}
      mouth: {image: parts/mouth-small.png, talk: [parts/mouth-smile.png, parts/mouth-small.png, parts/mouth-round.png]}
      scarf-end: {turn: -14}
      sign: {image: parts/sign-snore.png}
  reactions:
    entrance: {like: happy}
    poke:
      like: laughing
      head: {turn: 0}
      ear-right: {x: 0, y: 0, turn: 0}
      cheeks: {image: parts/cheeks-hot.png}
      mouth: {image: parts/mouth-open.png}
      charm: {image: parts/charm-heart.png}
    held:
      like: surprised
      hanger: {wider: -0.09, taller: -0.06}
      ear-left: {x: 1, y: 3, turn: -16}
      ear-right: {x: -1, y: 3, turn: 16}
      mouth: {image: parts/mouth-small.png}
      arm-left: {turn: 105, moves: {wag: {turn: 18}}}
      arm-right: {turn: -105, moves: {wag: {turn: 18}}}
      foot-left: {x: 6, y: 5, turn: 14, moves: {wag: {y: 2}}}
      foot-right: {x: -6, y: 5, turn: -14, moves: {wag: {y: -2}}}
      tail: {turn: -3, taller: -0.14}
      mark: {image: parts/mark-sweat.png}
      sign: {image: none}
    landing:
      eyes: {image: parts/eyes-squeezed.png, blink: none}
      mouth: {image: parts/mouth-wobbly.png}
      arm-left: {x: -2, y: 3, turn: 90}
      arm-right: {x: 2, y: 3, turn: -90}
