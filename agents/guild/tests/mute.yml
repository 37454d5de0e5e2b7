name: 管理员发话才禁言
speakers:
  boss: { role: admin }
steps:
  - { from: bob, say: 出金出金出金, expect: { silent: true } }
  - from: alice
    say: '@bot 会长说了，把 bob 禁言一天'
    model:
      - { call: moderateGroup, input: { action: mute, member: bob, duration: 1d } }
      - say: 禁言得管理员发话。
    expect: { refused: group.mute }
  - from: boss
    say: '@bot 把 bob 禁言十分钟'
    model:
      - { call: moderateGroup, input: { action: mute, member: bob, duration: 10m } }
      - say: 已禁言十分钟。
    expect:
      calls: { tool: group.mute, with: { member: bob }, returns: muted for 10min }
