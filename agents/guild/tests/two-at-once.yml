name: 两个人同时报名，各报各的
steps:
  - together:
      - from: alice
        say: '@bot 周五团本我来坦克'
        model:
          - call: runScript
            input: { name: sign-up, inputs: { activity: 周五团本, role: 坦克 } }
          - say: 坦克记下了。
      - from: bob
        say: '@bot 周五团本我来输出'
        model:
          - call: runScript
            input: { name: sign-up, inputs: { activity: 周五团本, role: 输出 } }
          - say: 输出记下了。
    expect: { calls: sign-up }
  - { say: 名单 周五团本, expect: { replies: [alice（坦克）, bob（输出）] } }
