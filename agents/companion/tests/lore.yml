name: 聊到谁才想起谁的设定
steps:
  - from: alice
    say: 阿柚，你们老板娘凶不凶
    model:
      - say: 鹅总不凶，只是嗓门比较大
    expect: { lore: 鹅总, noLore: [龟师傅, 柚子] }
  - from: bob
    say: 阿柚，你头上的柚子哪来的
    model:
      - say: 失物招领，还没人来领
    expect: { lore: 柚子, noLore: 龟师傅 }
