name: 别人闲聊时不插嘴，没话说就不说
steps:
  - from: alice
    say: '@bob 今晚几点开黑'
    expect: { silent: true }
  - from: bob
    say: 八点吧
    expect: { silent: true }
  # 关键词让模型看一眼，说不说由它决定。
  - from: bob
    say: 快递到了，就是那个水豚抱枕，帮我拿一下
    model:
      - say: '[silent]'
    expect: { silent: true }
  - wait: 10m
  - from: carol
    say: 好想当一只水豚啊
    model:
      - say: '名额有限，先来试泡 [sticker: 泡汤]'
    expect: { replies: 先来试泡, sticker: 泡汤 }
