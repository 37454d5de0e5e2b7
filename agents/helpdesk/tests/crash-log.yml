name: 从群友发的日志里找出崩溃原因，再查解决办法
steps:
  - from: alice
    say: 小答，游戏一开就闪退
    attach: files/crash.txt
    model:
      - call: read
        input: { uri: asset://crash.txt, find: Caused by Xmx }
      - call: runScript
        input: { name: lookup, inputs: { query: OutOfMemoryError 崩溃 } }
      - say: "日志最后是 OutOfMemoryError，游戏只分到 1 GB 内存。请在启动器里调到 4 GB。\n出处：进服指南 > 游戏崩溃、闪退怎么办"
    expect:
      calls:
        - { tool: read, returns: [java.lang.OutOfMemoryError, -Xmx1G] }
        - { tool: lookup, returns: [最大内存调到 4 GB, 出处：进服指南 > 游戏崩溃、闪退怎么办] }
