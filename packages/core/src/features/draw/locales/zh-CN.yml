agentdir:
  draw:
    used-up: 今天的画图次数已用完，明天再来吧。
    over-budget: 今天的预算已用完，明天再来吧。
    no-room: 这次回复已经不能再发图片了。
    no-model: 这个机器人还没有配置画图功能。
    moderated: 画图服务拒绝生成这个内容。
    late: 画图超时了，请稍后再试。
    too-large: 图片太大，无法发送。
    not-sent: 图片没能发到这里。
    failed: 图片没有画成，请稍后再试。
  log:
    picture-no-model: '{agent} 无法画图。请在 agentdir-host 的配置中设置 imageModel。（{reason}）'
    picture-moderated: '画图服务拒绝了 {agent} 为成员 {member} 画的图片，提示词见记录。（{reason}）'
    picture-late: '{agent} 画图超时。请调高 modelTimeout，或换用更快的 imageModel。（{reason}）'
    picture-too-large: '{agent} 画的图片太大。请在配置项 models 中该模型的 body 里指定更小的尺寸或 JPEG 格式。（{reason}）'
    picture-not-sent: '{agent} 的图片已生成，但平台没有接收：{reason}'
    picture-failed: '{agent} 画图失败：{reason}'
