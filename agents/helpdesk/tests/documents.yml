name: 从 PDF 和表格里查到答案，出处带页码或工作表
steps:
  - from: alice
    say: 小答，建筑大赛冠军有什么奖励？
    model:
      - call: runScript
        input: { name: lookup, inputs: { query: 建筑大赛 冠军 奖励 } }
      - say: "8000 金币和称号“建筑大师”。\n出处：建筑大赛章程.pdf > Page 2"
    expect:
      calls: { tool: lookup, returns: [/冠军获得 ?8000 ?金币/, 出处：建筑大赛章程.pdf > Page 2] }
  - from: bob
    say: 查询 钻石 收购价
    expect: { replies: [每日限额, '/钻石 \| 120/', '/出处：商店价目表.xlsx > .*收购/'] }
