agentdir:
  webhook:
    address: Webhook {name}：请 POST 到 {address}
    local: '- GitHub 需要公网地址。请把这个路径转发给机器人，并设置 server 插件的 selfUrl。'
    no-server: Webhook {name} 收不到任何请求：Koishi 的 server 插件没有在监听。
    no-secret: '- 在控制台的“授权”页或 .env 中设置 {variable} 之前，它会拒绝所有请求。'
    taken: '- 最近一次有效请求（{time}）：{why}'
    refused: '- 最近一次拒绝（{time}）：{why}'
    answers:
      accepted: 已保存，机器人能发言时就会发送。
      ping: 地址和密钥都正确。
      repeat: 这次推送之前已经收到过，不会重复发送。
      unwanted: 这个事件不在 webhook 的“events”之中。
      unreadable: 请求体不完整、不是 UTF-8，或不是有效的 JSON。
      unsigned: 请求既没有 X-Hub-Signature-256，也没有 Bearer 令牌。请在发送方填写密钥。
      wrong-secret: 签名或令牌不匹配。两边的密钥必须相同。
      unapproved: 机器人的管理者还没有批准这个 webhook。
      unknown: 这个地址上没有 webhook。
      too-large: 请求体超过了 1 MiB。
      compressed: 请求体不能使用 Content-Encoding。
      too-fast: 一分钟内的推送超过了 webhook 的“per_minute”。
      failed: 无法保存这次推送，原因见机器人的日志。
      unready: 智能体尚未加载。
      no-secret: 机器人这边还没有设置 webhook 的密钥。
      nowhere: 这个 webhook 没有可以发送的频道。请把智能体绑定到频道，或在“channels”中写明。
      full: 最近 15 分钟的推送已占满每个 webhook 可用的 16 MiB。
  log:
    webhook-refused: '{agent}：webhook {name} 拒绝了一个请求。{why}'
    webhook-missed: '{agent}：webhook {name} 有 {count} 条推送没有发到 {channel}，因为机器人在那里离线、静音或积压太久。'
    webhook-no-server: '{agent}：启用 Koishi 的 server 插件之前，它的 webhook 收不到任何请求。'
