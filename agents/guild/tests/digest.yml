name: 补上错过的聊天，晚上发一份日报
clock: 2026-03-05 09:00
steps:
  - { from: alice, say: 早，仓库里的药水我补满了, expect: { silent: true } }
  - wait: 5h
  - { from: bob, say: 明天的团本改到九点开, expect: { silent: true } }
  - wait: 4h
  - from: carol
    say: '@bot 中午以后我错过了什么？'
    model:
      - { call: searchChat, input: { from: 中午 } }
      - say: bob 下午两点说，明天的团本改到九点开。
    expect:
      calls: { tool: searchChat, returns: [/^1 found/, '14:00 "bob": "明天的团本改到九点开"'] }
      replies: 九点
  - wait: 5h
    model:
      - { call: searchChat, input: { from: 24h } }
      - say: 今日群报：团本改到明晚九点；仓库的药水已补满。
    expect:
      fires: daily-digest
      calls: { tool: searchChat, returns: [药水我补满了, 团本改到九点开, '18:00 you:'] }
      replies: 九点
