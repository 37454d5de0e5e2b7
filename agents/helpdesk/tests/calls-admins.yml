name: 要人来办的事叫管理员，同一个人不能连着叫
speakers:
  boss: { role: admin }
steps:
  - from: alice
    say: '@bot 我家被人炸了，能回档吗'
    model:
      - { call: callPerson, input: { question: 家被人炸了，想申请回档 } }
      - say: 已经叫管理员了。
    expect:
      calls: { tool: callPerson, returns: 1 admin }
      replies: [boss, 想申请回档]
  - from: alice
    say: '@bot 再叫一次'
    model:
      - { call: callPerson, input: { question: 家被人炸了，想申请回档 } }
      - say: 刚叫过，请再等一会儿。
    expect: { refused: callPerson }
