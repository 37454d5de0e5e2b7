tab: 授权
kinds:
  program:
    title: 在本机运行程序（MCP 服务器 {name}）
    text: 程序在沙箱之外运行，权限与机器人相同：可以运行任意代码，读取或修改你的文件和密钥。
  mcp:
    title: 使用 MCP 服务器 {name}
    text: 智能体可以调用它的工具，并把聊天中的任何内容发给它。
  http:
    title: 向 {name} 发送请求
    text: 智能体可以把它知道的任何内容发给这个主机，包括聊天记录。
  web:
    title: 打开公网链接
    text: 智能体可以读取成员、工具或作者给出的链接中的网页和文档，但不能打开自己编造的链接。这些网站会看到本机的 IP 地址。
  command:
    title: 执行 Koishi 指令 {name}
    text: 智能体可以用对话者的身份和权限执行这条指令。
  bridge:
    title: 调用桥接 {name}
    text: 智能体可以使用提供此桥接的插件所开放的全部功能。
requests:
  title: 申请的能力
  hint: 沙箱之外的能力须经你批准才会生效。批准只针对此处显示的内容，申请一经修改就需要重新批准。
  none: 它没有申请沙箱之外的任何能力。
  headers: 附带的请求头
  environment: 附带的环境变量
  approved: 已批准
  pending: 未批准
  approve: 批准
  withdraw: 撤回
  withdraw-all: 全部撤回
  sure: 允许 {agent} 运行这个程序吗？
  allow-program: 允许运行
  changed: 这项申请刚刚被修改了。你批准的是看到的那个版本，新版本仍未获批。
  dormant: 另有 {n} 项针对旧版本的批准，同样的申请再次出现时仍会生效。“全部撤回”会一并清除。
  trusted-title: 此智能体已受信任
  trusted: 它在 agentdir 配置的 trusted 名单中，全部申请都会自动获批，修改之后也是如此。把它移出名单，才能逐项决定。
variables:
  title: env() 的值
  hint: 在这里填写的值保存在机器人的数据库中，只供此智能体使用，并优先于同名的环境变量。保存后不再显示，也不会被导出。只有已批准的申请才能用到它。
  stored: 已在此设置
  process: 来自环境变量
  unset: 未设置
  unused: 已不再使用
  label: '{name} 的值'
  type: 填写变量值
  retype: 填写新的值
  save: 保存
  saved: 已保存 {name}。
  clear: 删除
  earlier: 以前安装的同名智能体留有一个值。未经你同意，现在这个不会用到它。
  inherit: 沿用该值
