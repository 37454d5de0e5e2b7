agentdir:
  log:
    no-sticker: '{agent} 没有与“{wish}”相符的表情包，因此没有发送。可以添加一张，或把这些词写进 stickers/descriptions.txt。'
    no-room-for-sticker: '{agent} 的表情包“{wish}”没有发送，因为这次回复的消息条数已用完。'
    no-reaction: '{agent} 没有用“{wish}”回应消息。回应需要：一个 emoji、一条正在回答的消息、Discord 或 OneBot 群聊，以及 replies 块中的 reactions = true。'
    mark-failed: '{agent} 未能发送表情包或回应“{wish}”：{reason}'
