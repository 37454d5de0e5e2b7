name: 名字
left-out: 已略过：{names}
create:
  title: 新建智能体
  text: 新建的智能体可以直接使用，自带一份人设、一个脚本和一个测试，供你修改。
  rule: 这也是文件夹的名字。不超过 40 个文字、数字或下划线，词与词之间可用连字符。
  submit: 创建
install:
  button: 安装
  title: 安装智能体或技能
  choose: 选择文件
  kinds: 也可以拖到这里。支持 zip、技能的 .md 文件、角色卡（.png、.json 或 .charx）和 ChatLuna 预设（.yml）。
  url: 或填写 git 地址
  fetch: 获取
  limits: 解压前后均不超过 {mebibytes} MiB，文件不超过 {files} 个。安装前会先让你过目。
  too-large: '{name} 超过了 {mebibytes} MiB。'
  reading: 正在读取。获取仓库最多需要两分钟……
  review: 确认并安装
  pick: 其中有多项内容，请选择一项
  owner: 把技能装给
  choose-owner: 选择智能体
  agent: 智能体
  skill: 技能
  files: '{n} 个文件'
  asks-nothing: 它没有申请沙箱之外的任何能力。
  asks: 它申请了以下能力，在你批准之前都不会生效：
  asks-trusted: 它申请了以下能力，安装后会立即全部获批：
  skill-live: '{agent} 从下一条消息起即可使用此技能，已有的批准保持不变。'
  agree: 我已了解，仍要安装
  risks:
    existed: 这会替换现有的智能体 {name}。旧版本会备份到 .backups 文件夹，原有的批准不再适用。
    skill-existed: 这会替换现有的技能 {name}。旧版本会备份到 .backups 文件夹。
    bound: 已有绑定指向 {name}，它会立即在这些频道中回复。
    trusted: '{name} 在 trusted 名单中，它的全部申请都会自动获批。'
export:
  button: 导出
  done: 已导出 {agent}
  refused: 未能导出 {agent}
  variables: 压缩包里没有这些变量的值，安装的人需要自行填写：{names}
