_config:
  allowWithoutLogin: 未启用 auth 插件时仍提供页面。届时任何能访问控制台的人都能查看全部聊天记录，并在本机运行任意代码。
  examples: 页面提供的示例智能体所在的文件夹。`agentdir start` 会自动填入自带的示例。
errors:
  setup-read-only: Koishi 的配置是只读的。请手动编辑配置文件，然后重启机器人。
  setup-edited: '机器人启动后 {file} 被修改过，在这里保存会覆盖那些修改，因此没有保存。请重启机器人后再试。'
  setup-not-written: '无法写入 {file}，配置没有改动：{reason}'
  setup-expression: 这里的值不能含有美元符号加两个左花括号，Koishi 会把它当作代码执行。
  setup-not-loaded: 配置已保存，但插件 {plugin} 没有加载。请确认它已安装，并查看日志。
  setup-no-host: 模型不是由 agentdir-host 插件运行的，因此不能在这里设置。
  setup-no-example: 没有这个示例。
  setup-bad-account: 账号只能由数字组成。
  setup-bad-endpoint: 地址请写成 ws://127.0.0.1:3001 的形式，不要带 token 或密码。
  setup-bad-secret: token 或密钥中有不该出现的字符。请重新粘贴，不要带其他内容。
  setup-no-secret: 请粘贴 token 或密钥。只有账号和地址都没变时，才会沿用已保存的。
  bad-argument: '“{name}”的第 {position} 个参数无效：{reason}'
  no-agent: 没有这个智能体，它可能已被改名或删除。
  no-run: 这次运行已经结束，或机器人在此期间重载过。请重新运行。
  no-transfer: 传输已中断，请重试。
  no-backup: 这个机器人不是用“agentdir start”启动的，请改用“agentdir backup”。
  backup-running: 正在发送一份备份，请等它完成。
  backup-expired: 这个链接只能用一次，一分钟内有效。请回到控制台页面重新下载备份。
