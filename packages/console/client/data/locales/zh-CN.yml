tab: 笔记与状态
search: 按内容、键名或成员搜索
no-match: 没有匹配的内容。
member: 成员：{member}
channel: 整个频道
correct: 修改
save: 保存
delete: 删除
keep: 保留
sure: 确定删除？删除后无法恢复。
notes:
  title: 笔记
  hint: 智能体记下的关于成员和频道的事，包括私聊中的。修改从下一条消息起生效。
  none: 智能体还没有记下任何事。
  correct: 修改笔记
  important: 总是想起
state:
  title: 脚本状态
  hint: 脚本保存的数据，比如积分和签到次数。
  none: 脚本还没有保存任何数据。
  agent: 所有频道
  elsewhere: 试运行，或已不在列表中的聊天
  correct: 修改 {key}
  rule: 请写成 JSON，并保持脚本需要的格式。
  not-json: 这不是 JSON。数字直接写，如 12；文字要加英文双引号，如 "茶"。
rename:
  button: 改名
  title: 给 {agent} 改名
  label: 新名称
  text: 频道、批准、笔记、聊天记录等都会保留，正在进行的回复会被停止。它在聊天中回应的称呼写在它自己的文件里，不会改变。
backup:
  title: 备份
  hint: 一个 zip 文件，包含智能体、数据和配置。其中有你的密钥和聊天记录，请勿外传。可用“agentdir restore”恢复。
  elsewhere: 这个机器人不是用“agentdir start”启动的。要备份，请在 koishi.yml 所在的文件夹中运行“agentdir backup --dir .”，不必停止机器人。
  download: 下载备份
  running: 正在发送…
  failed: 上一次备份没有完成：{reason}
