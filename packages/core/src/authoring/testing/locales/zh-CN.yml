testing:
  unreadable: 无法读取测试：{reason}
  unquoted: 'YAML 不会把 {written} 当作文本。请加上引号：{quoted}'
  misread: '第 {line} 行的 {written} 被 YAML 读成了 {read}。请加上引号：{quoted}'
  unknown-key: 这里不能写“{key}”。可以写：{known}。
  missing-key: 缺少“{key}”。
  bad-value: “{key}”不能是 {value}。
  bad-step: 每一步必须恰好有以下一项：{known}。
  bad-clock: “{value}”不是时间。请写成 2026-03-04 10:00 这样。
  bad-wait: “{value}”不是时长。请写成 30m 或 24h 这样。
  bad-pause: “pause”必须单独作为“model”的最后一项。其余部分请写在后面的步骤里。
  bad-pattern: 不是正则表达式：{reason}
  bad-bridge: “{key}”必须写明桥和方法，如 My.Bridge.Method。
  bad-plugin: “{name}”不是插件名。请写成 agentdir-studio 这样。
  no-plugin: 这个测试需要插件 {id}，但它没有安装。
  not-testable: 测试不能加载 {id}：它的 package.json 没有声明“agentdir.testable”。
  no-expectation: 这个测试没有任何预期，永远不会失败。请给某一步加上“expect”。
  not-offered: 模型没有工具“{tool}”。它有：{known}。
  no-request: 这一步没有向模型发出请求。请给这一步写上 model，并使用智能体会回应的消息。
  no-lore: 'knowledge/{name} 不是带 keys 的文件。'
  no-attachment: tests/ 文件夹里没有文件“{file}”。
  large-attachment: “{file}”超过了 {limit} MiB，宿主不会下载这么大的文件。
  no-feed: 'agent.acl 中没有 feeds "{name}" 块。'
  no-quote: '之前没有包含“{words}”的消息，或者它已被撤回。'
  no-script: 没有脚本“{name}”。现有：{known}。
  no-event: 'agent.acl 里没有 events "{name}" 块。'
  no-webhook: 'agent.acl 里没有 webhooks "{name}" 块。'
  webhook: 'webhook {name} 收到一次推送：{answer}'
  event-elsewhere: '事件“{name}”只在其他频道生效。要测试它，请在它的 channels 里加上 "test:group"。'
  member-joined: '{name} 加入了'
  member-left: '{name} 离开了'
  join-request: '{name} 申请入群'
  poke: '{name} 戳了戳机器人'
  too-many-runs: 这段等待里的定时运行超过 {limit} 次，请缩短。
  not-started: 智能体未能启动。
  unmet: “{key}”不符合预期。
  together-direct: 私聊里只有一位成员。请去掉 "direct"，或每步只说一条消息。
  unused: 模型的这一步没有执行。消息是否叫到了智能体？
  broke: 这一步出错了。
  nothing: 无
  repeated: 没有发送，因为模型在这一轮里已经说过：{text}
  unscripted: 智能体本会回答，但这一步没有写“model”
  unjudged: 这条消息没有交给裁判模型。
  not-answering: 智能体决定不回答（{reason}）
  new-request: 模型收到了请求 {request}
  ok: 完成
  failed: 失败
  refused: 被拒绝
  unfinished: 等待中
  not-text: 它不是文本，请另存为 UTF-8 编码
