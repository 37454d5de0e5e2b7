name: 到点叫人
clock: 2026-03-04 21:00
steps:
  - from: alice
    say: 阿柚，十一点叫我去睡觉
    model:
      - { call: reminder, input: { when: '23:00', text: 该睡觉啦 } }
      - say: '[sticker: 收到]'
    expect: { calls: reminder, sticker: 收到 }
  - wait: 2h
    expect: { replies: 该睡觉啦 }
