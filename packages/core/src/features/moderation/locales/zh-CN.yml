commands:
  agentdir.recall:
    description: 撤回你引用的那条机器人消息
    messages:
      no-quote: 请引用要我撤回的那条消息。
      not-mine: 这条指令只能撤回我自己的消息。
      failed: 平台不允许我撤回，可能是消息太久了。

agentdir:
  moderation:
    direct: 这只能在群里做。
    unsupported: 在这个平台上我无法管理成员。
    no-right: 我不是本群的管理员，做不了这件事。
    discord:
      mute: 我做不了这件事：需要“禁言成员”权限，且身份组要高于对方。
      unmute: 我做不了这件事：需要“禁言成员”权限，且身份组要高于对方。
      kick: 我做不了这件事：需要“踢出成员”权限，且身份组要高于对方。
      recall: 我做不了这件事：需要本频道的“管理消息”和“阅读消息历史记录”权限。
      members: 我无法列出成员：需要机器人管理者开启 Server Members Intent。
  log:
    moderation-failed: '{agent}：在 {channel} 执行“{action}”失败：{reason}'
    recall-failed: '无法在 {channel} 撤回机器人的消息：{reason}'
    unattended-rate: '{agent}：本小时的 {perHour} 次自行处置已用完，未在 {channel} 对 {memberId} 执行“{action}”。'
